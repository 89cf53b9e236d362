"""A data folder of format 1 is one SQLite file: items in DynamoDB's JSON, objects as blobs, and secrets."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from decisis.ports.table import MAX_WRITES, Address, Item
from decisis_local.embedded import disk, table
from decisis_local.embedded.ledger import FileLedger
from decisis_local.embedded.transfers import ExpiringFiles

KEPT_FILE = "decisis-format-1.sqlite"
_LEDGER_BUCKET = "decisis-ledgerbucket"


def from_format_1(file: Path, draft: Path, ledger: FileLedger, transfers: ExpiringFiles) -> None:
    """Fill the new database `draft` and the folder's files, and keep a copy of `file`. It can be repeated.

    Waiting messages were never stored. Pending work is in the items' timers, where the sweeper finds it.
    """
    with closing(sqlite3.connect(file, timeout=0)) as old, closing(sqlite3.connect(draft)) as new:
        old.execute("PRAGMA locking_mode = EXCLUSIVE")
        # Nothing may stay behind in the old log, which SQLite would take for the new file's.
        old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with new:
            _copy_items(old, new)
            new.executemany(
                "INSERT INTO secrets VALUES (?, ?)", old.execute("SELECT name, value FROM secrets")
            )
        new.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        _copy_objects(old, ledger, transfers)
    copy = draft.with_name(KEPT_FILE)
    shutil.copy(file, copy)
    disk.sync(copy)
    os.replace(copy, file.with_name(KEPT_FILE))
    disk.sync(file.parent)


def _copy_items(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    rows = old.execute("SELECT item FROM items")
    while batch := rows.fetchmany(MAX_WRITES):
        items = {}
        for (text,) in batch:
            item: Item = {
                name: each["S"] if "S" in each else int(each["N"]) for name, each in json.loads(text).items()
            }
            items[Address(item.pop("pk"), item.pop("sk"))] = item
        table.store(new, table.rows_of(items))


def _copy_objects(old: sqlite3.Connection, ledger: FileLedger, transfers: ExpiringFiles) -> None:
    for bucket, key, stored_at, data in old.execute("SELECT bucket, key, stored_at, data FROM objects"):
        if bucket == _LEDGER_BUCKET:
            workspace_id, content_hash = key.split("/")
            ledger.restore(workspace_id, content_hash, data)
        else:
            transfers.write(key, [data])
            os.utime(transfers.path(key), (stored_at, stored_at))
