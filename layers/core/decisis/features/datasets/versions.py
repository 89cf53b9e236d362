"""New reference tables and data products, and new versions of them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from decisis import clock
from decisis.core.content.models import Name
from decisis.core.ledger.stored_episode import pack_table
from decisis.core.refusals import Invalid, Unavailable
from decisis.core.shapes import StrictInput
from decisis.core.tabular.encodings import Encoding
from decisis.core.tabular.table import Table
from decisis.features.datasets.files import File
from decisis.features.datasets.models import Dataset, DatasetKind, DatasetView, DataVersion, SourceName, added
from decisis.features.datasets.personal import concealed
from decisis.files.tables import read_table, table_of
from decisis.store.backend import backend
from decisis.store.leftovers import store_announced
from decisis.store.pages import Query
from decisis.store.reader import Reader
from decisis.store.receipts import Once
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope

_TRIGGER_RECOVERY_SECONDS = 360


class Rows(StrictInput):
    """Rows inline, or the id of an uploaded file."""

    name: SourceName | None = None
    data: list[Any] | None = None
    upload_id: str | None = None
    personal: Annotated[list[Name], Field(max_length=200)] | None = None
    """The columns whose cells can be erased. Left out, they are those of the version before."""


class NewDataset(Rows):
    name: SourceName


class FileQuery(Query):
    columns: str | None = None
    """The column names of a file that has no header, separated by commas."""
    encoding: Encoding | None = None
    """The code page of a file that is neither Unicode nor Windows-1252."""
    personal: str | None = None
    """As in the body, separated by commas."""
    dry_run: bool = False
    """Answer with the warnings, and save nothing."""


class NewFileQuery(FileQuery):
    name: SourceName | None = None


Check = Callable[[Reader, Dataset, Table], Iterable[str]]
"""Gives warnings of what the rows would do to the apps that read them."""


def create_dataset(
    scope: Scope, kind: DatasetKind, body: NewDataset | File, query: NewFileQuery, check: Check
) -> DatasetView:
    name = query.name if isinstance(body, File) else body.name
    if name is None:
        raise Invalid("invalid_request", "name: a file body needs ?name= in the query.")
    now = clock.now()
    blank = {
        "version": 0,
        "row_count": 0,
        "columns": [],
        "content_hash": "",
        "created_at": now,
        "updated_at": now,
    }
    dataset = Dataset.model_validate({"kind": kind, "id": clock.new_id(), "name": name} | blank)
    created, table = added(scope, dataset), _table(scope, body, query)
    parts, shown = _moved_on(scope, dataset, _marked(scope, dataset, table, body, query), check)
    if not query.dry_run:
        scope.commit(store_announced(scope, parts), *created, _version_of(dataset))
        _discard_upload(scope, dataset, body)
    return shown


def add_version(
    scope: Scope, dataset: Dataset, body: Rows | File, query: FileQuery, once: Once, check: Check
) -> DatasetView:
    if isinstance(body, Rows) and body.name not in (None, dataset.name):
        raise Invalid(
            "invalid_request", f"name: apps read this source as '{dataset.name}', so its name stays."
        )
    table = _marked(scope, dataset, _table(scope, body, query), body, query)
    parts, shown = _moved_on(scope, dataset, table, check)
    if not query.dry_run:
        scope.commit(store_announced(scope, parts), _version_of(dataset), dataset, once.receipt(shown))
        _discard_upload(scope, dataset, body)
    return shown


def _table(scope: Scope, body: Rows | File, query: FileQuery) -> Table:
    if isinstance(body, Rows):
        if (body.data is None) == (body.upload_id is None):
            raise Invalid("invalid_request", "body: needs either data or upload_id.")
        if body.upload_id is None:
            return table_of(body.data, "data")
        body = File.uploaded(scope, body.upload_id)
    columns = [name.strip() for name in query.columns.split(",")] if query.columns else None
    return read_table(body.data, hint=body.media_type, columns=columns, encoding=query.encoding)


def _marked(scope: Scope, dataset: Dataset, table: Table, body: Rows | File, query: FileQuery) -> Table:
    named = [name.strip() for name in query.personal.split(",")] if query.personal else None
    if isinstance(body, Rows) and body.personal is not None:
        named = [*body.personal, *(named or ())]
    table, side_objects = concealed(scope, dataset, table, named)
    if side_objects and not query.dry_run:
        backend().side_objects.write(scope.workspace_id, side_objects)
    return table


def _discard_upload(scope: Scope, dataset: Dataset, body: Rows | File) -> None:
    if dataset.personal and isinstance(body, Rows) and body.upload_id:
        with suppress(Unavailable):  # The version is saved, and the upload expires within a day.
            backend().transfers.discard_upload(scope.workspace_id, body.upload_id)


def _moved_on(
    reader: Reader, dataset: Dataset, table: Table, check: Check
) -> tuple[dict[str, bytes], DatasetView]:
    """Move the dataset to its next version. Returns the parts to store, and the answer."""
    packed = pack_table(table)
    dataset.version += 1
    dataset.content_hash, dataset.row_count, dataset.columns = packed.root, table.size, table.names
    dataset.updated_at, dataset.warnings = clock.now(), table.warnings
    warnings = [*dataset.warnings, *check(reader, dataset, table)]
    return packed.parts, dataset.view.model_copy(update={"warnings": warnings})


def _version_of(dataset: Dataset) -> Change:
    version = DataVersion(
        source_id=dataset.id,
        version=dataset.version,
        content_hash=dataset.content_hash,
        row_count=dataset.row_count,
        published_at=dataset.updated_at,
    )
    if dataset.kind != "data_product":
        return version
    version.trigger_due = clock.later(_TRIGGER_RECOVERY_SECONDS)
    return Wake(version)
