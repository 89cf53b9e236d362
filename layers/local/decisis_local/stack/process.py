"""`decisis serve` as a child process."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from decisis.core.refusals import Unavailable
from decisis_local.stack.credentials import FILE, Credentials

START_SECONDS = 120


class ServerProcess:
    """Started and ready once it is made. Its output is in `log`."""

    def __init__(
        self, data: Path, port: int = 0, settings: Mapping[str, str] | None = None, flags: Sequence[str] = ()
    ) -> None:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        (data / FILE).unlink(missing_ok=True)
        self.log = data / "server.log"
        command = [sys.executable, "-m", "decisis_local", "serve", "--data", str(data), "--port", str(port)]
        # The child must import the same packages, also where they are on the path and not installed.
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **(settings or {})}
        with self.log.open("ab") as log:
            self._child = subprocess.Popen([*command, *flags], stdout=log, stderr=log, env=environment)
        try:
            self.credentials = self._wait_until_ready(data)
        except BaseException:
            self.kill()
            raise

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def terminate(self) -> int:
        """Ask it to end, and return its exit code."""
        self._child.terminate()
        return self._child.wait()

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def _wait_until_ready(self, data: Path) -> Credentials:
        deadline = time.monotonic() + START_SECONDS
        while not (data / FILE).exists():
            if self._child.poll() is not None or time.monotonic() > deadline:
                output = self.log.read_text(errors="replace")
                raise Unavailable("server_not_started", f"The local server did not start:\n{output}")
            time.sleep(0.05)
        return Credentials.read(data)


@contextmanager
def throwaway_server(settings: Mapping[str, str] | None = None) -> Iterator[Credentials]:
    """A server on a free port whose data ends with it."""
    with tempfile.TemporaryDirectory(prefix="decisis-") as data:
        server = ServerProcess(Path(data), settings=settings)
        try:
            yield server.credentials
        finally:
            server.terminate()
