"""A data folder, held by one server at a time."""

import fcntl
import os
import secrets
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from decisis.core.refusals import Conflict, Unreadable
from decisis.ports.transfers import RESULT_DAYS
from decisis_local.embedded import database, disk, migration
from decisis_local.embedded.database import Database
from decisis_local.embedded.ledger import FileLedger
from decisis_local.embedded.side_objects import FileSideObjects
from decisis_local.embedded.transfers import ExpiringFiles

_ORPHAN_SECONDS = 10


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.drafts = path / "drafts"
        self.database = Database(path / database.FILE)
        self.hasty_database = Database(path / database.FILE, durable=False)
        self.ledger = FileLedger(path, self.drafts)
        self.side_objects = FileSideObjects(path, self.drafts)
        self.transfers = ExpiringFiles(path / "transfers", self.drafts, days=1)
        self.results = ExpiringFiles(path / "results", self.drafts, RESULT_DAYS)

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator["DataFolder"]:
        """Make it or migrate it as needed, and keep other servers out."""
        folder = cls(path.resolve())
        with ExitStack() as held:
            with refusing(path):
                folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.enter_context(_locked(folder.path))
                folder._prepare()
            yield held.enter_context(closing(folder))

    def close(self) -> None:
        self.database.close()
        self.hasty_database.close()

    def secret(self, name: str, make: Callable[[], bytes] = secrets.token_bytes) -> bytes:
        """The value kept under this name, made on first use."""
        if rows := self.database.rows("SELECT value FROM secrets WHERE name = ?", [name]):
            return bytes(rows[0][0])
        value = make()
        with self.database.transaction() as sql:
            sql.execute("INSERT INTO secrets VALUES (?, ?)", [name, value])
        return value

    def _prepare(self) -> None:
        file = self.path / database.FILE
        found = format_of(file)
        shutil.rmtree(self.drafts, ignore_errors=True)
        disk.make_folder(self.drafts)
        if found < database.FORMAT:
            draft = self.drafts / database.FILE
            database.create(draft)
            if found:
                migration.from_format_1(file, draft, self.ledger, self.transfers)
            # Up to this step the folder is as it was, so whatever breaks off before it can start again.
            disk.sync(draft)
            os.replace(draft, file)
            disk.sync(self.path)


def format_of(file: Path) -> int:
    """0 when there is no database yet."""
    if not file.exists():
        return 0
    with closing(sqlite3.connect(file, timeout=1)) as sql:
        found: int = sql.execute("PRAGMA user_version").fetchone()[0]
        if not found and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError(f"{file.name} is another program's database")
    if found > database.FORMAT:
        raise Conflict("newer_data_folder", f"{file.parent} was written by a newer release of Decisis.")
    return found


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Say why a folder cannot be used."""
    try:
        with disk.writing():
            yield
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, BlockingIOError) or getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            raise Conflict("folder_in_use", f"Another server is using the data folder {path}.") from None
        raise Unreadable("bad_data_folder", f"{path} cannot be the data folder: {error}.") from None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Both locks end with their holders, however those end."""
    with open(os.open(path / "server.lock", os.O_RDWR | os.O_CREAT, 0o600), "wb") as own:
        # Only this process holds the first, so it tells of a live server.
        fcntl.lockf(own, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # Workers inherit the second, and outlive a killed server by a moment.
        inherited = os.open(path, os.O_RDONLY)
        try:
            _wait_for(inherited)
            yield
        finally:
            os.close(inherited)


def _wait_for(lock: int) -> None:
    deadline = time.monotonic() + _ORPHAN_SECONDS
    while True:
        try:
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)
