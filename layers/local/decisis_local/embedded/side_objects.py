"""The SideObjects port as files: `personal/<workspace>/<first two digits>/<name>`."""

import fcntl
import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from decisis.ports.side_objects import Rewrite
from decisis_local.embedded import disk
from decisis_local.embedded.ledger import removing

_NAME = re.compile(r"[\w-]+/[0-9a-f]{32}")


class FileSideObjects:
    def __init__(self, folder: Path, drafts: Path) -> None:
        self._folder, self.root = folder, folder / "personal"
        self._drafts = drafts

    def read(self, workspace_id: str, name: str) -> bytes:
        try:
            return self._path(workspace_id, name).read_bytes()
        except FileNotFoundError:
            return b""

    def write(self, workspace_id: str, objects: Mapping[str, bytes]) -> None:
        paths = {self._path(workspace_id, name): data for name, data in objects.items()}
        with disk.writing():
            for path, data in paths.items():
                disk.make_folder(path.parent)
                disk.write_whole(path, [data], self._drafts)
            for folder in {path.parent for path in paths}:
                disk.sync(folder)

    def rewrite(self, workspace_id: str, name: str, change: Rewrite) -> None:
        with suppress(FileNotFoundError), _alone_in((path := self._path(workspace_id, name)).parent):
            if (changed := change(path.read_bytes())) is not None:
                self.write(workspace_id, {name: changed})

    def delete(self, workspace_id: str, names: Collection[str]) -> None:
        for path in (self._path(workspace_id, name) for name in names):
            with suppress(FileNotFoundError), removing(self._folder), _alone_in(path.parent):
                path.unlink()
                disk.sync(path.parent)

    def names(self, workspace_id: str, after: str, limit: int) -> list[str]:
        folders = sorted(each for each in (self.root / workspace_id).glob("??") if each.name >= after[:2])
        found = (name for folder in folders for name in sorted(os.listdir(folder)) if name > after)
        return list(islice(found, limit))

    def _path(self, workspace_id: str, name: str) -> Path:
        if not _NAME.fullmatch(f"{workspace_id}/{name}"):
            raise ValueError(f"{workspace_id}/{name} is not the name of a side object")
        return self.root / workspace_id / name[:2] / name


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
