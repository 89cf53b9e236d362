"""Wrote data.zip, a data folder with work pending at each stage. It runs in a checkout of 5151dc2.

The folder holds the keys of a throwaway local stack. They open nothing else.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from decisis_local.stack.environment import isolate_from_aws

isolate_from_aws("not-a-secret")

from tests.harness.apps import LOADS, TestApp, loads, ok, varied  # noqa: E402
from tests.harness.receiver import Receiver  # noqa: E402
from tests.harness.reviews import held, resolve  # noqa: E402
from tests.harness.stack import Stack  # noqa: E402

ASKING = LOADS["logic"]["cards"][0] | {"on_fail": "review"}


def approval(team, above):
    review = {"kind": "approval", "team": team}
    return {"id": team, "require": f"row.quantity <= {above}", "on_fail": "review", "review": review}


def fill(stack, receiver):
    workspace = stack.workspace()
    api = workspace.api
    webhook = ok(api.post("/v1/webhooks", json={"url": receiver.url, "events": ["app.action.execute"]}), 201)
    chain = TestApp.live(api, varied(LOADS, cards=[approval("Managers", 10), approval("CFO", 100)]), "chain")
    held(stack, chain, loads(huge=500))
    repeating = varied(LOADS, acts=[{"name": "bill", "outcome": "passed", "repeat": True}])
    changed = TestApp.live(api, repeating, "changed")
    for quantity in (10, 20):
        held(stack, changed, loads(changed=quantity))
    answered = TestApp.live(api, varied(LOADS, cards=[ASKING]), "answered")
    for key, review in held(stack, answered, loads(**{"refused": 200, "Passed/1": 200})).items():
        ok(resolve(api, review, "failed" if key == "refused" else "passed"))
    held(stack, answered, loads(**{"refused": 200, "Passed/1": 200}))
    waiting = TestApp.live(api, LOADS, "waiting")
    receiver.answer(503)
    held(stack, waiting, loads(retried=1, unsent=None))
    ok(resolve(api, waiting.reviews()[0]))
    waiting.run(loads(sealed=1, corrected=1))
    waiting.run(loads(corrected=200))
    return {"api_key": workspace.api_key, "owner": workspace.owner_email, "webhook": webhook["id"]}


with tempfile.TemporaryDirectory() as name, Receiver() as listening:
    with Stack.open(Path(name)) as opened:
        Path(name, "access.json").write_text(json.dumps(fill(opened, listening)))
    shutil.make_archive(sys.argv[1], "zip", name)
