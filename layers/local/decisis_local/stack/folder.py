"""The data folder: a SQLite file with a row for each item, object and secret."""

import json
import os
import secrets
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from decisis.core.refusals import Conflict, Unreadable

FORMAT = 1
_SCHEMA = f"""
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS items (key TEXT PRIMARY KEY, item TEXT NOT NULL, expires_at REAL);
CREATE TABLE IF NOT EXISTS objects (
    bucket TEXT, key TEXT, stored_at REAL NOT NULL, metadata TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (bucket, key)
);
CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

Attributes = dict[str, Any]
"""An item or a key in DynamoDB's JSON."""


class StoredObject(NamedTuple):
    key: str
    metadata: dict[str, str]
    data: bytes


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step with one that only its owner can read."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    os.replace(draft, path)


class DataFolder:
    """Writes come one at a time: from start-up, or from under the lock around moto."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file = path / "decisis.sqlite"
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.exists():
                file.touch(mode=0o600)
            self._db = sqlite3.connect(file, timeout=0, check_same_thread=False)
            self._claim()
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Conflict("folder_in_use", f"Another server is using the data folder {path}.") from None
            raise Unreadable("bad_data_folder", f"{path} cannot be the data folder: {error}.") from None

    def _claim(self) -> None:
        # The exclusive lock keeps a second server out, and dies with this process however it ends.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._db.execute("PRAGMA journal_mode = WAL")
        if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            self.close()
            raise Conflict("newer_data_folder", f"{self.path} was written by a newer release of Decisis.")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def secret(self, name: str, make: Callable[[], bytes] = secrets.token_bytes) -> bytes:
        """The value kept under this name, made on first use."""
        if row := self._db.execute("SELECT value FROM secrets WHERE name = ?", (name,)).fetchone():
            return bytes(row[0])
        value = make()
        with self._db:
            self._db.execute("INSERT INTO secrets VALUES (?, ?)", (name, value))
        return value

    def save_items(self, writes: Sequence[tuple[Attributes, Attributes | None]], ttl_attribute: str) -> None:
        """Put each item under its key, or delete the key for None: all of them or none."""
        with self._db:
            for key, item in writes:
                row_key = json.dumps(key, sort_keys=True)
                if item is None:
                    self._db.execute("DELETE FROM items WHERE key = ?", (row_key,))
                else:
                    row = (row_key, json.dumps(item), item.get(ttl_attribute, {}).get("N"))
                    self._db.execute("REPLACE INTO items VALUES (?, ?, ?)", row)

    def save_object(self, bucket: str, stored: StoredObject) -> None:
        row = (bucket, stored.key, time.time(), json.dumps(stored.metadata), stored.data)
        with self._db:
            self._db.execute("REPLACE INTO objects VALUES (?, ?, ?, ?, ?)", row)

    def expire_items(self) -> None:
        with self._db:
            self._db.execute("DELETE FROM items WHERE expires_at < ?", (time.time(),))

    def expire_objects(self, bucket: str, days: int) -> None:
        with self._db:
            oldest = time.time() - days * 86_400
            self._db.execute("DELETE FROM objects WHERE bucket = ? AND stored_at < ?", (bucket, oldest))

    def items(self) -> Iterator[Attributes]:
        return (json.loads(item) for (item,) in self._db.execute("SELECT item FROM items"))

    def objects(self, bucket: str) -> Iterator[StoredObject]:
        rows = self._db.execute("SELECT key, metadata, data FROM objects WHERE bucket = ?", (bucket,))
        return (StoredObject(key, json.loads(metadata), data) for key, metadata, data in rows)
