"""`decisis serve` in a process that a test can kill."""

from urllib.parse import urlsplit

from decisis_local.stack.issuer import Issuer
from decisis_local.stack.process import ServerProcess
from tests.harness.clients import client


class Served:
    def __init__(self, data, **settings):
        self.data = data
        self._process = ServerProcess(data, settings=settings)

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

    def client(self, token=None, **headers):
        return client(self.url, token, **headers)

    def session(self, email, **claims):
        return Issuer.load(self.data).mint(email, **claims)

    def kill(self):
        """SIGKILL: nothing is flushed."""
        self._process.kill()

    close = kill

    def restart(self, port=None, **settings):
        """Kill it and start it on the same folder and port. `settings` are environment variables."""
        self.kill()
        self._process = ServerProcess(self.data, urlsplit(self.url).port if port is None else port, settings)
