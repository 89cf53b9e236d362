"""Wrote data.zip and facts.json: a folder of format 1 with work left at every stage.

It runs only in a checkout of commit 5151dc2: `PYTHONPATH=. python path/to/record.py`. The folder holds the
keys of a throwaway stack, which open nothing else.
"""

import json
import tempfile
import zipfile
from pathlib import Path
from unittest.mock import patch

from decisis_local.stack.server import first_credentials
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok
from tests.harness.receiver import Receiver
from tests.harness.stack import Stack

HERE = Path(__file__).parent


def fill(stack, receiver):
    api = stack.client(first_credentials(stack.local).api_key)
    webhook = ok(api.post("/v1/webhooks", json={"url": receiver.url, "events": ["app.action.execute"]}), 201)
    claims, batch = TestApp.live(api, CLAIM, "claims"), TestApp.live(api, LOADS, "loads")
    runs = {"refused by the receiver": claims.run({"amount": 1})}
    stack.drain()
    runs["in the outbox"] = claims.run({"amount": 2})
    for backlog in stack.local.pump.backlogs:
        if backlog.function.name in ("RelayWorker", "WorkWorker"):
            backlog.deliver(backlog.take(), retry_after=0)
    stack.lose_messages()
    runs["not fanned out"] = batch.run(loads(a=1, b=2, over=200))
    with patch("decisis.features.deciding.intake.INLINE_ROWS", 0):
        runs["queued"] = batch.run(loads(c=3), 202)
    return {
        "webhook": webhook,
        "runs": {stage: run["id"] for stage, run in runs.items()},
        "first_try": receiver.events()[0],
        "keys": ok(api.get("/v1/signing-keys")),
        "api_key": first_credentials(stack.local).api_key,
    }


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack.open(Path(folder)) as stack,
        Receiver(503) as receiver,
    ):
        (HERE / "facts.json").write_text(json.dumps(fill(stack, receiver), indent=1, default=float) + "\n")
        # While the stack is open, so that its last writes are still in SQLite's log, as after a kill.
        with zipfile.ZipFile(HERE / "data.zip", "w", zipfile.ZIP_DEFLATED) as data:
            for file in Path(folder).iterdir():
                data.write(file, file.name)
