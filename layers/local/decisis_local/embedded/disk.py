"""Files that are whole or absent after a crash, and what a caller hears when the disk refuses."""

import errno
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from decisis.core.refusals import Unavailable

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_NO_ROOM_IN_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_refusals = 0


def is_full(error: BaseException) -> bool:
    """SQLite reports a quota, or a log that cannot grow, as a plain failure of the disk. So those count."""
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _NO_ROOM_IN_SQLITE


def refusals() -> int:
    """How often the disk has refused this process."""
    return _refusals


def full() -> Unavailable:
    global _refusals
    _refusals += 1
    return Unavailable("storage_full", "The server's disk is full or failing. Try again once it has room.")


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_full(error):
            raise full() from error
        raise


def write_whole(path: Path | str, chunks: Iterable[bytes], drafts: Path) -> None:
    """Replace a file in one step, for its owner only. Its name is durable after `sync` of its folder."""
    draft = f"{drafts}/{secrets.token_hex(8)}.draft"
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with open(descriptor, "wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    except BaseException:
        os.unlink(draft)
        raise


def write_private(path: Path, text: str) -> None:
    with writing():
        write_whole(path, [text.encode()], path.parent)
        sync(path.parent)


def make_folder(path: Path) -> None:
    """With its parents, each durably."""
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
        sync(path.parent)


def sync(path: Path | str) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
