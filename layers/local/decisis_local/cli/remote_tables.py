"""The reference tables of an app's folder, on their way to a workspace and back."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.ledger.stored_episode import pack_table
from decisis.core.refusals import Conflict, Refusal, about
from decisis.core.tabular.table import Table
from decisis.files.tables import read_table
from decisis_local.cli.app_folder import table_file
from decisis_local.cli.loading import file_bytes
from decisis_local.cli.remote import Remote

Rows = list[dict[str, Any]]

_BREAKS = "Every run of the app '"
"""How the server starts a warning of rows that an app cannot read."""
_MOST_SKIPPED_VERSIONS = 100


@dataclass
class TableUpdate:
    """A table whose file differs from what the workspace has."""

    read: Read
    data: bytes
    version: int
    """The newest that the workspace has, or 0."""

    personal: list[str]
    """The columns that the app or the workspace marks."""
    upload_id: str | None = None

    def send(self, remote: Remote, *, dry_run: bool = False) -> Any:
        options = {
            "columns": ",".join(self.read.columns or ()),
            "encoding": self.read.encoding,
            "dry_run": dry_run,
        }
        query = {name: value for name, value in options.items() if value}
        upload_id = self.upload_id or remote.upload(self.data)
        # The workspace discards a personal upload once it has saved its rows.
        self.upload_id = None if self.personal and not dry_run else upload_id
        body: dict[str, Any] = {"name": self.read.ref, "upload_id": upload_id}
        body |= {"personal": self.personal} if self.personal else {}
        if self.version:
            return remote.call("PUT", "reference-data", self.read.ref, body=body, **query)
        return remote.call("POST", "reference-data", body=body, **query)

    def save(self, remote: Remote) -> Any:
        """A workspace with fewer versions gets these rows up to the pinned one, so that the pin holds."""
        while True:
            saved = self.send(remote)
            self.version = saved["version"]
            if self.version >= (self.read.version or 0):
                return saved


def table_updates(remote: Remote, folder: Path, logic: Logic, replaced: str | None) -> list[TableUpdate]:
    """Nothing is saved yet. Rows that would break an app are refused, unless it is being `replaced`."""
    updates = []
    for read in {read.ref: read for read in logic.reads.values()}.values():
        if (path := table_file(folder, read)) is None:
            continue
        with about(path):
            data, there = file_bytes(path), _table_there(remote, read)
            if _is_pinned_there(remote, read, there, data):
                continue
            update = TableUpdate(read, data, there["version"] if there else 0, _personal(logic, read, there))
            tried = update.send(remote, dry_run=True)
            if there and there["content_hash"] == tried["content_hash"] and read.version is None:
                continue
            broken = [each for each in tried["warnings"] if each.startswith(_BREAKS)]
            if others := [each for each in broken if not each.startswith(f"{_BREAKS}{replaced}'")]:
                raise Conflict("table_breaks_app", f"{others[0]} Nothing was pushed.")
        updates.append(update)
    return updates


def _personal(logic: Logic, table: Read, there: Any) -> list[str]:
    """A push adds marks, and takes none away."""
    reads = (read for read in logic.reads.values() if (read.kind, read.ref) == (table.kind, table.ref))
    marked = [
        spec.column or name for read in reads for name, spec in (read.fields or {}).items() if spec.personal
    ]
    return list(dict.fromkeys([*(there or {}).get("personal", ()), *marked]))


def pulled_table(remote: Remote, read: Read) -> tuple[str, bytes, bool] | None:
    """The suffix and the bytes of its file, and whether pushing those gives the very same table."""
    if (there := _table_there(remote, read)) is None:
        return None
    rows = list(_rows(remote, read))
    as_json = ".json", b"[\n" + b",\n".join(map(codec.encode, rows)) + b"\n]\n"
    # A CSV file's cells get their types from their columns, and JSON's do not. So the kind of file matters.
    is_text = all(type(cell) is str or cell is None for row in rows for cell in row.values())
    forms = [(".csv", _as_csv(rows, there["columns"], read)), as_json] if is_text else [as_json]
    if read.version not in (None, there["version"]) or there.get("personal"):  # No hash to compare with.
        return *forms[0], True
    for suffix, data in forms:
        with suppress(Refusal):
            if pack_table(_read(read, data)).root == there["content_hash"]:
                return suffix, data, True
    return *forms[0], False


def _table_there(remote: Remote, read: Read) -> Any:
    try:
        return remote.call("GET", "reference-data", read.ref)
    except Refusal as refusal:
        if refusal.reason != "not_found":
            raise
    return None


def _is_pinned_there(remote: Remote, read: Read, there: Any, data: bytes) -> bool:
    """Whether the workspace has the version that the read pins. It must then hold the file's rows."""
    newest = there["version"] if there else 0
    if read.version is None or newest < read.version <= newest + _MOST_SKIPPED_VERSIONS:
        return False
    table = _read(read, data)
    if read.version > newest or list(_rows(remote, read)) != list(table.rows(0, table.size)):
        problem = f"The read '{read.name}' pins version {read.version}, which does not hold these rows there"
        raise Conflict("table_version_differs", f"{problem}. To send them, pin version {newest + 1}.")
    return True


def _read(read: Read, data: bytes) -> Table:
    return read_table(data, columns=read.columns, encoding=read.encoding)


def _rows(remote: Remote, read: Read) -> Iterator[dict[str, Any]]:
    query: dict[str, Any] = {"limit": 1000} | ({"version": read.version} if read.version else {})
    while True:
        page = remote.call("GET", "reference-data", read.ref, "rows", **query)
        yield from page["data"]
        if not page["pagination"]["has_more"]:
            return
        query |= {"cursor": page["pagination"]["next_cursor"], "version": page["version"]}


def _as_csv(rows: Rows, columns: list[str], read: Read) -> bytes:
    """The cells are data to be pushed again, so none is changed to protect a spreadsheet."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)) or columns)
    if read.columns is None:
        writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig" if read.encoding else "utf-8")
