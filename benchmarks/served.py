"""An app on a `decisis serve` of its own, reached over HTTP."""

import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from decisis.features.runs.models import FanOut
from decisis.store import keys
from decisis.store.records import Remove
from decisis.store.scope import Scope
from decisis_local.cli.remote import Remote
from decisis_local.stack.credentials import Credentials
from decisis_local.stack.process import ServerProcess, throwaway_server
from decisis_local.stack.server import first_credentials
from tests.harness.stack import EmbeddedStack

SLUG = "benchmark"
_POLL_SECONDS = 0.05


class ServedApp:
    def __init__(self, remote: Remote) -> None:
        self.remote = remote

    @classmethod
    def live(cls, remote: Remote, content: dict[str, Any]) -> "ServedApp":
        app = cls(remote)
        remote.call("POST", "apps", body={"slug": SLUG, "display_name": "Benchmark"})
        app.post("versions", app.draft(content)["version"], "publish")
        app.post("enable")
        return app

    def get(self, *path: object, **query: Any) -> Any:
        return self.remote.call("GET", "apps", SLUG, *path, **query)

    def post(self, *path: object, **body: Any) -> Any:
        return self.remote.call("POST", "apps", SLUG, *path, body=body or None)

    def draft(self, content: dict[str, Any]) -> Any:
        return self.remote.call("PATCH", "apps", SLUG, body={"content": content})

    def run(self, **order: Any) -> Any:
        run = self.post("runs", **order)
        while run["status"] in ("queued", "running"):
            time.sleep(_POLL_SECONDS)
            run = self.get("runs", run["id"])
        if run["status"] != "completed":
            raise SystemExit(f"The run is {run['status']}: {run['error']}")
        return run

    def pause_fan_out(self) -> None:
        """Disabling the app does that, once the chunk under way has ended."""
        self.post("disable")
        before = None
        while (now := self.get("subjects", "summary")) != before:
            before = now
            time.sleep(2)


@contextmanager
def new_app(content: dict[str, Any]) -> Iterator[ServedApp]:
    with throwaway_server() as credentials:
        yield ServedApp.live(_remote(credentials), content)


@contextmanager
def app_with_history(content: dict[str, Any], files: Iterable[bytes]) -> Iterator[ServedApp]:
    """A live run for each file. Their fan-out, which would take many minutes, is dropped."""
    with tempfile.TemporaryDirectory(prefix="decisis-") as data:
        with EmbeddedStack.open(Path(data)) as stack:
            credentials = first_credentials(stack.local)
            app = ServedApp.live(_remote(credentials), content)
            for file in files:
                app.run(upload_id=app.remote.upload(file))
            _settle(stack, Scope(credentials.workspace_id), app.get()["id"])
        server = ServerProcess(Path(data))
        try:
            yield ServedApp(_remote(server.credentials))
        finally:
            server.kill()


def _settle(stack: EmbeddedStack, scope: Scope, app_id: str) -> None:
    """Leave the server nothing to do when it starts."""
    for work in list(scope.query(FanOut, keys.fan_outs(app_id))):
        scope.commit(Remove(work))
    stack.drain()


def _remote(credentials: Credentials) -> Remote:
    return Remote(credentials.url, credentials.owner_session)
