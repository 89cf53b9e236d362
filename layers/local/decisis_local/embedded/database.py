"""The SQLite file, shared by every thread and process of a server."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from decisis.core.refusals import Unavailable
from decisis_local.embedded import disk

FILE = "decisis.sqlite"
FORMAT = 2
_SCHEMA = f"""
BEGIN;
CREATE TABLE items (
    pk TEXT NOT NULL, sk TEXT NOT NULL, rev TEXT, due_shard TEXT, due_at TEXT, ttl INTEGER,
    attributes TEXT NOT NULL,
    PRIMARY KEY (pk, sk)
);
CREATE INDEX items_due ON items (due_shard, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX items_expiring ON items (ttl) WHERE ttl IS NOT NULL;
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY, queue TEXT NOT NULL, lane TEXT NOT NULL,
    timer TEXT NOT NULL, pk TEXT NOT NULL, sk TEXT NOT NULL, rev TEXT NOT NULL,
    ready_at REAL NOT NULL, attempts INTEGER NOT NULL DEFAULT 0, taken_by INTEGER,
    UNIQUE (pk, sk, rev)
);
CREATE INDEX jobs_waiting ON jobs (queue, lane, ready_at) WHERE taken_by IS NULL;
CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_BUSY_SECONDS = 20
_CHECKPOINT_SECONDS = 2
_KEPT_LOG_BYTES = 16 * 1024 * 1024


def create(file: Path) -> None:
    file.touch(mode=0o600)
    with closing(sqlite3.connect(file)) as new:
        new.executescript(_SCHEMA)
        new.execute("PRAGMA journal_mode = WAL")


class _Connection(NamedTuple):
    sql: sqlite3.Connection
    turn: int
    """The descriptor on which it waits for its turn to write."""


class Database:
    """A pool of connections. It must be closed before its process forks, and opens again by itself."""

    def __init__(self, file: Path, *, durable: bool = True) -> None:
        """A commit that need not be `durable` survives the death of its process, but not a power cut."""
        self._file = file
        self._synchronous = "FULL" if durable else "NORMAL"
        self._idle: list[_Connection] = []

    def rows(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        connection = self._borrow()
        try:
            return connection.sql.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            if disk.is_full(error):
                raise disk.full() from error
            raise
        finally:
            self._idle.append(connection)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        sql, turn = connection = self._borrow()
        # SQLite's own lock is polled with ever longer sleeps, so a busy writer could starve the others.
        fcntl.flock(turn, fcntl.LOCK_EX)
        try:
            with disk.writing(), sql:
                sql.execute("BEGIN IMMEDIATE")
                yield sql
        finally:
            fcntl.flock(turn, fcntl.LOCK_UN)
            self._idle.append(connection)

    def empty_log(self) -> None:
        """The write-ahead log holds pages as they once were. Writers wait meanwhile, so it waits briefly."""
        with disk.writing(), closing(sqlite3.connect(self._file, _CHECKPOINT_SECONDS)) as sql:
            busy, *_ = sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise Unavailable("service_unavailable", "A long read, such as a backup, is under way.")

    def close(self) -> None:
        while self._idle:
            sql, turn = self._idle.pop()
            sql.close()
            os.close(turn)

    def _borrow(self) -> _Connection:
        try:
            return self._idle.pop()
        except IndexError:
            with disk.writing():
                return self._connect()

    def _connect(self) -> _Connection:
        sql = sqlite3.connect(
            self._file, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=512
        )
        sql.execute(f"PRAGMA synchronous = {self._synchronous}")
        sql.execute("PRAGMA secure_delete = ON")  # Or free pages would keep what was pruned.
        sql.execute(f"PRAGMA journal_size_limit = {_KEPT_LOG_BYTES}")
        return _Connection(sql, os.open(self._file.with_name("writer.lock"), os.O_RDWR | os.O_CREAT, 0o600))


def placeholders(rows: int, columns: int) -> str:
    """For many rows in one statement: each statement lets go of the interpreter, and must win it back."""
    return ", ".join([f"({', '.join('?' * columns)})"] * rows)
