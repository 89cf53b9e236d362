"""`decisis serve` in a process that a test can kill."""

import time
from contextlib import suppress
from urllib.parse import urlsplit

import psutil

from decisis_local.stack.issuer import Issuer
from decisis_local.stack.process import ServerProcess
from tests.harness.clients import client


def wait_until_dead(process):
    """An orphan stays a zombie until the system collects it, which a container may never do."""
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline, "A process outlived its server."
            time.sleep(0.01)


class Served:
    def __init__(self, data, *flags, **settings):
        self.data, self._flags = data, flags
        self._process = ServerProcess(data, settings=settings, flags=flags)

    @property
    def credentials(self):
        return self._process.credentials

    @property
    def url(self):
        return self.credentials.url

    @property
    def log(self):
        return self._process.log.read_text()

    @property
    def api(self):
        return self.client(self.credentials.api_key)

    @property
    def owner(self):
        return self.client(self.credentials.owner_session)

    @property
    def children(self):
        """The processes that answer requests and do jobs."""
        return psutil.Process(self._process.pid).children()

    def client(self, token=None, **headers):
        return client(self.url, token, **headers)

    def session(self, email, **claims):
        return Issuer.load(self.data).mint(email, **claims)

    def terminate(self):
        """SIGTERM. Returns the exit code."""
        return self._process.terminate()

    def kill(self):
        """SIGKILL: nothing is flushed."""
        children = self.children if self._process.is_running else []
        self._process.kill()
        for child in children:
            wait_until_dead(child)

    close = kill

    def restart(self, port=None, **settings):
        """Kill it and start it on the same folder and port. `settings` are environment variables."""
        self.kill()
        self._process = ServerProcess(
            self.data, urlsplit(self.url).port if port is None else port, settings, self._flags
        )
