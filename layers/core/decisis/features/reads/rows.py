"""The rows behind each kind of read, as they are now."""

from dataclasses import replace
from functools import reduce
from typing import Any

from decisis.core.content.models import Read
from decisis.core.engine.episode import Source
from decisis.core.refusals import Invalid
from decisis.core.tabular.encodings import codec_of
from decisis.core.tabular.table import Table
from decisis.core.unknown import ERASED
from decisis.features.datasets.connections import Connection
from decisis.features.datasets.models import DataVersion, require_source
from decisis.features.reads.lookup import Resource
from decisis.features.reads.prepared_tables import prepared_table
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader


def source_of(
    reader: Reader, read: Read, resource: Resource, payload: dict[str, Any], version: int | None
) -> Source:
    """Of any kind but an app. `version` is that of a data product which triggered the run."""
    if read.kind == "database":
        return Source(_selected(reader, read, resource, payload), f"db:{resource.name}:{read.name}")
    root = _dataset_root(reader, read, resource, read.version or version)
    kept = prepared_table(reader, root)
    return replace(dataset_source(read, resource.name, kept.table, root), prepared=kept.forms)


def dataset_source(read: Read, name: str, table: Table, root: str | None = None) -> Source:
    _refuse_misdecoded(read, table)
    return Source(table, f"{'dp' if read.kind == 'data_product' else 'ref'}:{name}", packed=root)


def _refuse_misdecoded(read: Read, table: Table) -> None:
    """A file becomes text when it is uploaded, so a read's `encoding` comes too late to change it."""
    if read.encoding and table.assumed_encoding not in (None, codec_of(read.encoding)):
        problem = f"the read names {read.encoding}, but the table's file was read as Windows-1252"
        raise Invalid(
            "source_unreadable", f"{read.name}: {problem}. Upload it with ?encoding={read.encoding}."
        )


def _dataset_root(reader: Reader, read: Read, resource: Resource, version: int | None) -> str:
    if version is None:
        return resource.content_hash
    if stored := reader.get(DataVersion, keys.data_version(resource.id, version)):
        return stored.content_hash
    raise Invalid("source_not_found", f"{read.name}: '{resource.name}' has no version {version}.")


def _selected(reader: Reader, read: Read, resource: Resource, payload: dict[str, Any]) -> Table:
    from decisis.outbound.sql import Database, select  # Only runs that read a database load its driver.

    parameters = {path.replace(".", "_"): _parameter(payload, path) for path in read.parameters}
    connection = require_source(reader, Connection, "database", resource.id)
    password = backend().keys.decrypt(reader.workspace_id, connection.encrypted_password)
    address = connection.model_dump(include={"host", "port", "database", "user", "tls", "ca_certificate"})
    return select(Database(password=password, **address), read.query or "", parameters)


def _parameter(payload: dict[str, Any], path: str) -> Any:
    try:
        found: Any = reduce(lambda value, name: value[name], path.split("."), payload)
    except (KeyError, TypeError):
        found = ERASED
    if found is ERASED:
        raise Invalid("source_unreadable", f"input.{path}: the query needs it, and the input lacks it.")
    return found
