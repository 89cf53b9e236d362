"""What a file or a stored table holds: its columns, their likely types, and the likely key."""

from collections import Counter
from typing import Any, Self

from pydantic import model_validator

from decisis.core.language.values import as_json, is_missing
from decisis.core.refusals import NotFound
from decisis.core.shapes import Shape, StrictInput
from decisis.core.tabular.encodings import Encoding
from decisis.core.tabular.table import Table
from decisis.core.unknown import ERASED, Unknown
from decisis.features.datasets.files import File
from decisis.features.datasets.models import NOUNS, DatasetKind
from decisis.features.reads.lookup import find_resource
from decisis.features.reads.prepared_tables import prepared_table
from decisis.files.proposed_fields import Proposed, proposed_fields, proposed_key
from decisis.files.tables import read_table
from decisis.store.pages import Query
from decisis.store.reader import Reader

_SAMPLES = 12
_LONGEST_SAMPLE = 100
_MOST_COLUMNS = 500


class ProfileRequest(StrictInput):
    upload_id: str | None = None
    kind: DatasetKind | None = None
    ref: str | None = None

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        if (self.kind is None) != (self.ref is None) or (self.upload_id is None) == (self.ref is None):
            raise ValueError("send a file, or upload_id, or the kind and the ref of a table.")
        return self


class ProfileOptions(Query):
    encoding: Encoding | None = None


class ColumnProfile(Shape):
    column: str
    name: str
    field: dict[str, Any]
    """As a read's `fields` would declare it under `name`."""
    choices: list[dict[str, Any]]
    """Where its cells can be read in several ways, a field for each. `field` is then text."""
    doubt: str | None
    blank: int
    unreadable: int
    distinct: int
    samples: list[Any]
    """Its commonest values."""


class Profile(Shape):
    rows: int
    columns: list[ColumnProfile]
    key: str | None
    """The `name` of the column that most likely says what one decision is about."""
    warnings: list[str]


def requested_table(reader: Reader, body: ProfileRequest | File, encoding: str | None) -> Table:
    if isinstance(body, ProfileRequest) and body.kind:
        if (resource := find_resource(reader, body.kind, body.ref or "")) is None:
            raise NotFound(f"No such {NOUNS[body.kind]}.")
        return prepared_table(reader, resource.content_hash).table
    file = body if isinstance(body, File) else File.uploaded(reader, body.upload_id or "")
    return read_table(file.data, hint=file.media_type, encoding=encoding)


def profile(table: Table) -> Profile:
    fields = proposed_fields(table, _MOST_COLUMNS)
    key = proposed_key(fields) if table.size else None
    warnings = list(table.warnings)
    if len(table.names) > _MOST_COLUMNS:
        warnings.append(f"Only the first {_MOST_COLUMNS} of its {len(table.names):,} columns are listed.")
    columns = list(map(_column, fields))
    return Profile(rows=table.size, columns=columns, key=key.name if key else None, warnings=warnings)


def _column(field: Proposed) -> ColumnProfile:
    filled = [
        value for value in field.values if value is not None and value is not ERASED and not is_missing(value)
    ]
    counts = Counter(value for value in filled if not isinstance(value, Unknown | list | dict))
    samples = (as_json(value) for value, _ in counts.most_common(_SAMPLES))
    return ColumnProfile(
        column=field.spec.column or field.name,
        name=field.name,
        field=field.spec.model_dump(exclude_none=True),
        choices=[choice.model_dump(exclude_none=True) for choice in field.choices],
        doubt=field.doubt,
        blank=len(field.values) - len(filled),
        unreadable=sum(type(value) is Unknown for value in filled),
        distinct=len(counts),
        samples=[each[:_LONGEST_SAMPLE] if isinstance(each, str) else each for each in samples],
    )
