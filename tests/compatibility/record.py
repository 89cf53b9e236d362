"""Write this release's fixtures: `python -m tests.compatibility.record NAME`.

The data folder holds the keys of a throwaway local stack. They open nothing else.
"""

import inspect
import json
import sys
import tempfile
import time
import zipfile
from contextlib import closing
from pathlib import Path

import decisis
from decisis.edge.directory import openapi
from decisis_local.cli.lazy_group import command_names, load_command
from decisis_local.cli.remote import Remote
from decisis_local.demo import story
from decisis_local.stack import credentials
from tests.api.apps import test_tables
from tests.api.erasure.people import ORDERS, order
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, varied
from tests.harness.log import eventually
from tests.harness.receiver import Receiver
from tests.harness.served import Served
from tests.harness.tasks import EXTERNAL, Decider

RELEASES = Path(__file__).with_name("releases")


def surface():
    """The commands with their flags, and the public Python names with their arguments."""
    commands = {name: load_command(name) for name in command_names()}
    public = {name: getattr(decisis, name) for name in decisis.__all__}
    return {
        "commands": {
            name: {flag: True for p in each.params for flag in p.opts} for name, each in commands.items()
        },
        "python": {name: _offered(each) for name, each in public.items()},
    }


def _offered(thing):
    if inspect.isfunction(thing):
        return {name: position for position, name in enumerate(inspect.signature(thing).parameters)}
    own = [*vars(thing), *getattr(thing, "__annotations__", ())] if inspect.isclass(thing) else []
    return {name: True for name in own if not name.startswith(("_", "model_"))}


def _fill(server):
    api, owner = server.api, server.owner
    story.load(Remote(server.url, server.credentials.api_key))
    single = TestApp.live(api, varied(CLAIM, mode="assisted"), "claims")
    single.run({"amount": 12.5}, idempotency_key="remembered")
    single.run({"note": "Größe ✓"})
    batch = TestApp.live(api, LOADS, "loads")
    ok(batch.run_file(b"id;quantity\npaid;7,5\nheld;\nwaiting;\n"), 201)
    batch.run(loads(**{f"s{n}": 100 + n % 2 for n in range(3000)}), dry_run=True)
    ok(batch.expect(*({"subject_key": f"s{n}", "expected_outcome": "passed"} for n in range(0, 2000, 2))))
    TestApp.live(api, test_tables.content(), "banded").run(loads(small=5, large=50))
    outside = TestApp.live(api, EXTERNAL, "outside")
    decider, run = Decider(server, owner, outside), outside.run({"amount": 1})
    ok(decider.submit(run, decider.claim(run)))
    ok(api.post("/v1/data-products", json={"name": "weekly", "data": [{"n": 1}]}), 201)
    ok(api.post("/v1/review-teams", json={"name": "Payables"}), 201)
    ok(owner.post("/v1/team/invite", json={"email": "member@example.com", "role": "member"}), 201)
    ok(owner.post(f"{batch.path}/grants", json={"kind": "data_product", "ref": "weekly"}), 201)
    time.sleep(10)  # For the fan-outs and the proposal.
    [held] = [review for review in batch.reviews() if review["subject_key"] == "held"]
    ok(api.post(f"/v1/reviews/{held['id']}/resolve", json={"values": {"outcome": "passed"}}))
    time.sleep(5)
    with Receiver(204) as receiver:
        ok(api.post("/v1/webhooks", json={"url": receiver.url, "events": ["app.run.failed"]}), 201)
    return held["run_id"]


def _fill_with_personal_data(server):
    """One person is erased and one is not. A deleted app's run is pruned. Gives both runs' ids."""
    orders = TestApp.live(server.api, ORDERS, "orders")
    kept = orders.run({"orders": [order("A", "erased@example.com"), order("B", "kept@example.com")]})
    ok(server.owner.put(f"{orders.path}/retention", json={"days": 2555, "hold": True}))
    unmarked = TestApp.live(server.api, CLAIM, "unmarked")
    pruned = unmarked.run({"amount": 1, "note": "erased@example.com"})
    owner = Remote(server.url, server.credentials.owner_session)
    eventually(lambda: server.owner.delete(unmarked.path).is_success)
    started = owner.call("POST", "erasures", body={"value": "erased@example.com", "whole_runs": True})
    erasure = owner.until_ended(("erasures", started["id"]), lambda progress: None)
    assert (erasure["cells"], erasure["pruned_runs"]) == (2, 1), erasure
    return kept["id"], pruned["id"]


def _paths(owner):
    yield from (
        "/v1/log/entries",
        "/v1/apps",
        "/v1/reviews",
        "/v1/review-teams",
        "/v1/webhooks",
        "/v1/team/members",
        "/v1/signing-keys",
    )
    yield from (
        "/v1/reference-data",
        "/v1/reference-data/agreed-prices/rows?version=1",
        "/v1/data-products/weekly/results",
    )
    for app in ok(owner.get("/v1/apps"))["apps"]:
        parts = (
            "versions",
            "versions/1",
            "acceptance",
            "runs",
            "subjects",
            "subjects/summary",
            "grants",
            "clients",
        )
        yield from (f"/v1/apps/{app['slug']}/{part}" for part in parts)
        for run in ok(owner.get(f"/v1/apps/{app['id']}/runs"))["runs"]:
            parts = [
                "events",
                *(["verdicts?limit=5"] if run["outcome"] is None else []),
                *([] if run["dry_run"] else ["record"]),
            ]
            yield from (f"/v1/runs/{run['id']}/{part}" for part in parts)


def record(name):
    target = RELEASES / name
    target.mkdir(parents=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(target / "data.zip", "w", zipfile.ZIP_DEFLATED) as data,
    ):
        with closing(Served(Path(folder))) as server:
            personal, pruned = _fill_with_personal_data(server)
            remote = Remote(server.url, server.credentials.api_key)
            (target / "bundle.zip").write_bytes(remote.bundle(_fill(server)))
            (target / "bundle-with-erased-cells.zip").write_bytes(remote.bundle(personal))
            (target / "keys.json").write_bytes(server.api.get("/v1/signing-keys").content)
            paths = [*_paths(server.owner), f"/v1/runs/{pruned}", f"/v1/runs/{personal}/rows?subject_key=B"]
            answers = {path: server.owner.get(path).raise_for_status().json() for path in paths}
        for file in Path(folder).rglob("*"):
            if file.is_file() and file.name not in ("server.log", credentials.FILE, credentials.SHELL_FILE):
                data.write(file, file.relative_to(folder))
    with zipfile.ZipFile(target / "promises.zip", "w", zipfile.ZIP_DEFLATED) as promises:
        for part, value in {"answers": answers, "openapi": openapi(), "surface": surface()}.items():
            promises.writestr(f"{part}.json", json.dumps(value, default=float))


if __name__ == "__main__":
    record(sys.argv[1])
