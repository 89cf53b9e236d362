"""New reference tables and data products, and new versions of them."""

from typing import Any

from decisis import clock
from decisis.core.ledger.stored_episode import pack_table
from decisis.core.refusals import Invalid
from decisis.core.shapes import StrictInput
from decisis.core.tabular.encodings import Encoding
from decisis.core.tabular.table import Table
from decisis.features.datasets.files import File
from decisis.features.datasets.models import Dataset, DatasetKind, DataVersion, SourceName, added
from decisis.files.tables import read_table, table_of
from decisis.store.pages import Query
from decisis.store.receipts import Once
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope

_TRIGGER_RECOVERY_SECONDS = 360


class Rows(StrictInput):
    """Rows inline, or the id of an uploaded file."""

    name: SourceName | None = None
    data: list[Any] | None = None
    upload_id: str | None = None


class NewDataset(Rows):
    name: SourceName


class FileQuery(Query):
    columns: str | None = None
    """The column names of a file that has no header, separated by commas."""
    encoding: Encoding | None = None
    """The code page of a file that is neither Unicode nor Windows-1252."""


class NewFileQuery(FileQuery):
    name: SourceName | None = None


def create_dataset(scope: Scope, kind: DatasetKind, body: NewDataset | File, query: NewFileQuery) -> Dataset:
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
    scope.commit(*added(scope, dataset), _next_version(scope, dataset, _table(scope, body, query)))
    return dataset


def add_version(scope: Scope, dataset: Dataset, body: Rows | File, query: FileQuery, once: Once) -> Dataset:
    if isinstance(body, Rows) and body.name not in (None, dataset.name):
        raise Invalid(
            "invalid_request", f"name: apps read this source as '{dataset.name}', so its name stays."
        )
    version = _next_version(scope, dataset, _table(scope, body, query))
    scope.commit(version, dataset, once.receipt(dataset.view))
    return dataset


def _table(scope: Scope, body: Rows | File, query: FileQuery) -> Table:
    if isinstance(body, Rows):
        if (body.data is None) == (body.upload_id is None):
            raise Invalid("invalid_request", "body: needs either data or upload_id.")
        if body.upload_id is None:
            return table_of(body.data, "data")
        body = File.uploaded(scope, body.upload_id)
    columns = [name.strip() for name in query.columns.split(",")] if query.columns else None
    return read_table(body.data, hint=body.media_type, columns=columns, encoding=query.encoding)


def _next_version(scope: Scope, dataset: Dataset, table: Table) -> Change:
    packed = pack_table(table)
    scope.store(packed.parts)
    dataset.version += 1
    dataset.content_hash, dataset.row_count, dataset.columns = packed.root, table.size, table.names
    dataset.updated_at, dataset.warnings = clock.now(), table.warnings
    version = DataVersion(
        source_id=dataset.id,
        version=dataset.version,
        content_hash=packed.root,
        row_count=table.size,
        published_at=dataset.updated_at,
    )
    if dataset.kind != "data_product":
        return version
    version.trigger_due = clock.later(_TRIGGER_RECOVERY_SECONDS)
    return Wake(version)
