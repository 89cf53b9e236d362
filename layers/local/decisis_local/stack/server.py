"""The local stack as `decisis serve` runs it: with a first workspace, and its pump on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from decisis.features.access.bootstrap import bootstrap
from decisis_local.stack.assembly import LocalStack, local_stack
from decisis_local.stack.credentials import Credentials
from decisis_local.stack.patches import transport

OWNER_EMAIL = "owner@example.com"


@contextmanager
def running_server(data: Path, port: int) -> Iterator[Credentials]:
    with local_stack(data, port) as stack:
        credentials = first_credentials(stack)
        with stack.pump.running(restarted=True):
            credentials.write(data)
            yield credentials


def first_credentials(stack: LocalStack) -> Credentials:
    """The keys are shown once, so the folder keeps them for every later start."""
    with transport.lock:
        kept = json.loads(stack.folder.secret("FirstWorkspace", _first_workspace))
    return Credentials(url=stack.url, owner_session=stack.issuer.mint(kept["owner_email"]), **kept)


def _first_workspace() -> bytes:
    made = bootstrap("Local", OWNER_EMAIL)
    keys = {"workspace_id": made.workspace_id, "api_key": made.api_key, "master_key": made.master_key}
    return json.dumps({**keys, "owner_email": OWNER_EMAIL}).encode()
