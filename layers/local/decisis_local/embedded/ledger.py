"""The Ledger port as files: `ledger/<workspace>/<first digit>/<hash>`.

A withdrawn copy lies in `withdrawn/<workspace>/<hash>/` until it is removed.
"""

import fcntl
import os
import re
import secrets
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from decisis.core.refusals import Unavailable
from decisis.ports.ledger import Copies, Missing, checked, compressed
from decisis_local.embedded import disk

_NAME = re.compile(r"[\w-]+/[0-9a-f]{64}")


@contextmanager
def no_removals(folder: Path) -> Iterator[None]:
    """For a backup: every object of the folder stays where it is."""
    with _lock(folder, fcntl.LOCK_SH):
        yield


@contextmanager
def removing(folder: Path) -> Iterator[None]:
    try:
        with disk.writing(), _lock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
            yield
    except BlockingIOError:
        raise Unavailable("service_unavailable", "A backup or another removal is under way.") from None


@contextmanager
def _lock(folder: Path, how: int) -> Iterator[None]:
    with open(os.open(folder / "removal.lock", os.O_RDONLY | os.O_CREAT, 0o600), "rb") as file:
        fcntl.flock(file, how)
        yield


class FileLedger:
    def __init__(self, folder: Path, drafts: Path) -> None:
        self._folder, self._root = folder, folder / "ledger"
        self.withdrawn = folder / "withdrawn"
        self._drafts = drafts

    def read(self, workspace_id: str, content_hash: str) -> bytes:
        for path in self._places(workspace_id, content_hash):
            with suppress(FileNotFoundError), open(path, "rb", buffering=0) as file:
                return checked(content_hash, file.readall())
        raise Missing(content_hash)

    def write(self, workspace_id: str, objects: Mapping[str, bytes]) -> None:
        folders = set()
        with disk.writing():
            for content_hash, data in objects.items():
                path = self._path(workspace_id, content_hash)
                if not os.path.exists(path):
                    self._put(path, compressed(data))
                # Also for one that was there: its writer may not have come this far.
                folders.add(os.path.dirname(path))
            for folder in folders:
                disk.sync(folder)

    def withdraw(self, workspace_id: str, hashes: Collection[str]) -> Copies:
        with removing(self._folder):
            left = set()
            for content_hash in hashes:
                if os.path.exists(path := self._path(workspace_id, content_hash)):
                    disk.make_folder(aside := self.withdrawn / workspace_id / content_hash)
                    os.replace(path, aside / secrets.token_hex(8))
                    disk.sync(aside)
                    left.add(os.path.dirname(path))
            for folder in left:
                disk.sync(folder)
            found = {name: [copy.name for copy in self._copies(workspace_id, name)] for name in hashes}
        return {name: copies for name, copies in found.items() if copies}

    def remove(self, workspace_id: str, copies: Copies) -> Copies:
        with removing(self._folder):
            for content_hash, ids in copies.items():
                found = self._copies(workspace_id, content_hash)
                for copy in found:
                    if copy.name in ids:
                        copy.unlink()
                if all(copy.name in ids for copy in found):
                    with suppress(FileNotFoundError):
                        (self.withdrawn / workspace_id / content_hash).rmdir()
            if (self.withdrawn / workspace_id).is_dir():
                disk.sync(self.withdrawn / workspace_id)
        return {}

    def stored(self, workspace_id: str, content_hash: str) -> bytes:
        """An object as it lies on the disk: compressed, and not checked."""
        with open(self._path(workspace_id, content_hash), "rb", buffering=0) as file:
            return file.readall()

    def restore(self, workspace_id: str, content_hash: str, stored: bytes) -> None:
        """Put in place, durably, what `stored` gave or a bucket held."""
        path = self._path(workspace_id, content_hash)
        if not os.path.exists(path):
            self._put(path, stored)
        disk.sync(os.path.dirname(path))

    def names(self) -> Iterator[tuple[str, str]]:
        """The workspace and the hash of every object."""
        for folder in self._root.glob("*/?"):
            names = ((folder.parent.name, name) for name in os.listdir(folder))
            yield from (name for name in names if _NAME.fullmatch("/".join(name)))

    def _places(self, workspace_id: str, content_hash: str) -> Iterator[str | Path]:
        """The last is for an object that was written anew, and lost its old copies, in between."""
        yield (path := self._path(workspace_id, content_hash))
        yield from self._copies(workspace_id, content_hash)
        yield path

    def _copies(self, workspace_id: str, content_hash: str) -> list[Path]:
        try:
            return list((self.withdrawn / workspace_id / content_hash).iterdir())
        except FileNotFoundError:
            return []

    def _put(self, path: str, stored: bytes) -> None:
        if not os.path.isdir(folder := os.path.dirname(path)):
            disk.make_folder(Path(folder))
        disk.write_whole(path, [stored], self._drafts)

    def _path(self, workspace_id: str, content_hash: str) -> str:
        if not _NAME.fullmatch(f"{workspace_id}/{content_hash}"):
            raise ValueError(f"{workspace_id}/{content_hash} is not the name of an object")
        return f"{self._root}/{workspace_id}/{content_hash[0]}/{content_hash}"
