"""A `decisis serve` of this tree or of the first release, with what all of its processes have used."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psutil

from decisis_local.stack.process import ServerProcess

FIRST_RELEASE = "5151dc2"
_PACKAGES = ("layers/core", "layers/local", "functions")


class Measured:
    def __init__(self, data: Path, settings: dict[str, str] | None = None) -> None:
        self._server = ServerProcess(data, settings=settings)
        self.credentials = self._server.credentials
        self.api = self.client()

    def client(self) -> httpx.Client:
        bearer = {"Authorization": f"Bearer {self.credentials.api_key}"}
        return httpx.Client(base_url=self.credentials.url, headers=bearer, timeout=120, trust_env=False)

    def processor_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def megabytes(self) -> float:
        """Memory that the processes share is counted once, where the system tells how much that is."""
        used = (process.memory_full_info() for process in self._processes())
        return sum(getattr(each, "pss", each.rss) for each in used) / 1e6

    def peak_megabytes(self) -> float:
        """The most that any one of its processes has held, as Linux tells it."""
        statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in self._processes())
        return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) * 1024 / 1e6

    def settle(self) -> float:
        """Wait until it is all but idle. Returns its processor time from before the quiet."""
        before = self.processor_seconds()
        while True:
            time.sleep(0.5)
            if (now := self.processor_seconds()) - before < 0.035:
                return before
            before = now

    def close(self) -> None:
        self.api.close()
        self._server.terminate()

    def _processes(self) -> list[psutil.Process]:
        parent = psutil.Process(self._server.pid)
        return [parent, *parent.children(recursive=True)]


@contextmanager
def new_server(*, first_release: bool = False) -> Iterator[Measured]:
    with tempfile.TemporaryDirectory(prefix="decisis-") as folder:
        settings = {"PYTHONPATH": _first_release(Path(folder))} if first_release else {}
        with closing(Measured(Path(folder) / "data", settings)) as server:
            yield server


def _first_release(folder: Path) -> str:
    root = Path(__file__).resolve().parents[1]
    tree = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=root, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
    return ":".join(str(folder / package) for package in _PACKAGES)
