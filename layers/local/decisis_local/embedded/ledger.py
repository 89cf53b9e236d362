"""The Ledger port as files: `ledger/<workspace>/<first digit>/<hash>`."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from decisis.ports.ledger import checked, compressed
from decisis_local.embedded import disk

_NAME = re.compile(r"[\w-]+/[0-9a-f]{64}")


class FileLedger:
    def __init__(self, folder: Path, drafts: Path) -> None:
        self._root = folder / "ledger"
        self._drafts = drafts

    def read(self, workspace_id: str, content_hash: str) -> bytes:
        return checked(content_hash, self.stored(workspace_id, content_hash))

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

    def _put(self, path: str, stored: bytes) -> None:
        if not os.path.isdir(folder := os.path.dirname(path)):
            disk.make_folder(Path(folder))
        disk.write_whole(path, [stored], self._drafts)

    def _path(self, workspace_id: str, content_hash: str) -> str:
        if not _NAME.fullmatch(f"{workspace_id}/{content_hash}"):
            raise ValueError(f"{workspace_id}/{content_hash} is not the name of an object")
        return f"{self._root}/{workspace_id}/{content_hash[0]}/{content_hash}"
