"""A consistent copy of a data folder, taken while its server goes on working."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from decisis.core.refusals import Conflict, NotFound, Unreadable
from decisis.ports.ledger import Corrupt, checked
from decisis_local.embedded import database, disk
from decisis_local.embedded.folder import DataFolder, format_of, refusing
from decisis_local.embedded.ledger import no_removals


@dataclass(frozen=True)
class Copied:
    items: int
    objects: int


def back_up(data: Path, out: Path) -> Copied:
    """`out` appears only when it is whole."""
    if not (data / database.FILE).is_file():
        raise NotFound(f"{data} is not a data folder. `decisis serve --data` makes one.")
    with refusing(data):
        format_of(data / database.FILE)
    with refusing(out):
        if out.exists() and not (out.is_dir() and not any(out.iterdir())):
            raise Conflict("backup_exists", f"{out} is already there. Name a new or an empty folder.")
        out = out.resolve()
        disk.make_folder(out.parent)
        draft = Path(tempfile.mkdtemp(prefix=f"{out.name}.unfinished-", dir=out.parent))
        try:
            with no_removals(data):
                copied = _copy(DataFolder(data), DataFolder(draft))
            os.replace(draft, out)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        disk.sync(out.parent)
    return copied


def _copy(source: DataFolder, target: DataFolder) -> Copied:
    # The database goes first. An object is written before the commit that names it and none is removed
    # meanwhile, so every object that this snapshot names is there to be copied afterwards.
    items = _copy_database(source.path / database.FILE, target.path / database.FILE)
    disk.make_folder(target.drafts)
    objects = 0
    for workspace_id, content_hash in source.ledger.names():
        stored = source.ledger.stored(workspace_id, content_hash)
        try:
            checked(content_hash, stored)
        except Corrupt:
            raise _damaged(source.path, f"the object {content_hash} is not what its name says") from None
        target.ledger.restore(workspace_id, content_hash, stored)
        objects += 1
    for file in [
        source.path / "issuer.json",
        *source.ledger.withdrawn.glob("*/*/*"),
        *source.side_objects.root.glob("*/*/*"),
        *source.transfers.root.glob("*"),
        *source.results.root.glob("*"),
    ]:
        with suppress(FileNotFoundError):  # A transfer may expire meanwhile.
            copy = target.path / file.relative_to(source.path)
            disk.make_folder(copy.parent)
            disk.sync(shutil.copy2(file, copy))
            disk.sync(copy.parent)
    disk.sync(target.path)
    return Copied(items, objects)


def _copy_database(source: Path, target: Path) -> int:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)  # In one step, and so from one snapshot. Writers are not held up.
        if (finding := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise _damaged(source.parent, finding)
        return int(copy.execute("SELECT count(*) FROM items").fetchone()[0])


def _damaged(folder: Path, finding: str) -> Unreadable:
    return Unreadable("bad_data_folder", f"{folder} is damaged, so no backup was made: {finding}.")
