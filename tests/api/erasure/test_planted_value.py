"""One person's address goes through everything that Decisis does, and is then erased."""

import json
import re
import uuid
from contextlib import ExitStack
from copy import deepcopy
from itertools import product

import pytest

from decisis.features.fanout import subject
from decisis.store.backend import backend
from decisis_local.embedded.transfers import SignedTransfers
from tests.api.erasure.people import ORDERS, PERSONAL, bundle, erase, evidence, upload, verified
from tests.harness.apps import TestApp, ok, varied
from tests.harness.backtests import backtest
from tests.harness.model import ScriptedModel
from tests.harness.receiver import Receiver
from tests.harness.reviews import resolve
from tests.harness.tasks import Decider
from tests.harness.traces import holds, traces

EVENTS = ["app.run.completed", "app.action.execute", "app.review.raised", "app.review.resolved"]
EVENTS += ["app.decision_task.offered", "app.run.failed", "app.exception.raised"]
BATCH = deepcopy(ORDERS) | {"mode": "assisted"}
BATCH["contract"]["reads"].append(
    {
        "name": "customers",
        "kind": "reference_table",
        "ref": "customers",
        "key": "email",
        "fields": {"email": PERSONAL, "tier": "text"},
    }
)
BATCH["logic"]["cards"].append({"id": "known", "require": "customers[row.email].tier != 'blocked'"})
SINGLE = {
    "contract": {"personal": ["claimant.email"], "acts": [{"name": "refund", "outcome": "passed"}]},
    "logic": {
        "key": "input.id",
        "cards": [
            {
                "id": "plausible",
                "require": "input.claimant.email.upperAscii() != '' && input.amount < 100",
                "on_fail": "review",
            }
        ],
        "outputs": {"amount": "input.amount"},
    },
}


class Story:
    def __init__(self, stack, workspace, monkeypatch, held):
        self.stack, self.api, self.owner = stack, workspace.api, workspace.owner
        self.value = f"Jane.{uuid.uuid4().hex[:12]}@example.com"
        self.receiver = held.enter_context(Receiver())
        answer = {"values": {"outcome": "passed"}, "rationale": "It is like the others."}
        self.model = held.enter_context(ScriptedModel(answer)).configure(monkeypatch)
        ok(self.api.post("/v1/webhooks", json={"url": self.receiver.url, "events": EVENTS}), 201)
        self._in_an_input_and_a_table()
        self._in_a_single_decision()
        self._in_a_task()
        self.runs = [self.batch_run, self.single_run, self.task_run]
        self.stack.drain()
        assert all(holds(bundle(self.api, run), self.value) for run in self.runs)

    def _in_an_input_and_a_table(self):
        value, api = self.value, self.api
        table = f"email,tier\n{value},gold\nbob@example.com,silver\n".encode()
        body = {"name": "customers", "upload_id": upload(api, table), "personal": ["email"]}
        self.table = ok(api.post("/v1/reference-data", json=body), 201)
        self.batch = app = TestApp.live(api, BATCH)
        rows = f"id,amount,email,name\nA,10,{value},Jane\nB,500,{value},Jane\nC,50,bob@example.com,Bob\n"
        upload(api, rows.encode())  # One that nobody ever names.
        self.order = {"upload_id": upload(api, rows.encode()), "idempotency_key": "monday"}
        self.batch_run = app.run(**self.order)
        app.run(status=200, **self.order)
        self.stack.drain()
        [review] = app.reviews()
        ok(resolve(self.owner, review, generalize=True))
        asked = {"subject_key": "A", "question": "Should it ship?"}
        self.override = ok(api.post(f"{app.path}/reviews", json=asked, headers={"idempotency-key": "a"}), 201)
        self.backtest = backtest(
            self.stack, app, content=varied(BATCH, limit=5), sum={"amount": "row.amount"}
        )
        assert self.backtest["result"]["flipped"] == 2
        for kind in ("csv", "parquet"):
            api.get(f"{self.backtest['path']}/flips", params={"format": kind})

    def _in_a_single_decision(self):
        self.single = app = TestApp.live(self.api, SINGLE)
        claim = {"id": "K1", "amount": 500, "claimant": {"email": self.value}}
        self.single_run = app.run(claim, idempotency_key="k1")
        assert evidence(self.single_run["rules"])["input:claimant:email"] == self.value
        app.run(claim, dry_run=True)
        self.stack.drain()
        [self.review] = app.reviews()
        assert self.value.upper() in self.review["context"]["rules"][0]["explanation"]
        ok(resolve(self.owner, self.review, generalize=True))
        assert self.value in app.get("/precedents").text

    def _in_a_task(self):
        self.external = app = TestApp.live(self.api, SINGLE | {"mode": "external"})
        run = self.task_run = app.run({"id": "K2", "amount": 5, "claimant": {"email": self.value}})
        decider = Decider(self.stack, self.owner, app)
        epoch = decider.claim(run)
        assert self.value in decider.package(run).text
        ok(decider.submit(run, epoch, evidence=["input:claimant"]))

    def answers(self):
        """Of every route that reads, with each id of the story that fits it."""
        apps = [self.batch, self.single, self.external]
        ids = {
            "app_id": [app.id for app in apps],
            "run_id": [run["id"] for run in self.runs],
            "review_id": [self.review["id"], self.override["id"]],
            "source_id": [self.table["id"]],
            "backtest_id": [self.backtest["id"]],
            "flip_id": [1, 2],
            "task_id": [self.task_run["task_id"]],
            "subject_key": ["A", "K1"],
        }
        for path, methods in ok(self.api.get("/v1/openapi.json"))["paths"].items():
            names = re.findall(r"{(\w+)}", path)
            if "get" in methods and path.startswith("/v1/") and not {"app_id", "run_id"} <= set(names):
                for chosen in product(*(ids.get(name, ()) for name in names)):
                    yield self.owner.get(path.format(**dict(zip(names, chosen, strict=True))))
        for key in ("A", "B"):
            for part in ("rows", "subject"):
                yield self.api.get(f"/v1/runs/{self.batch_run['id']}/{part}", params={"subject_key": key})


@pytest.fixture
def story(stack, workspace, monkeypatch):
    with ExitStack() as held:
        yield lambda: Story(stack, workspace, monkeypatch, held)


def kinds(places):
    return {place.partition("/")[0].removesuffix("s") for place in places}


def test_a_planted_value_is_found_nowhere_once_it_is_erased(
    stack, workspace, story, owner, api, capfd, caplog
):
    told = story()
    assert kinds(traces(stack, workspace, told.value)) == {"personal", "transfer"}

    erasure = erase(stack, owner, f" {told.value.swapcase()} ")

    # Two rows of two cells, one cell of the table, and one in each of three single decisions.
    assert (erasure["cells"], erasure["runs"], erasure["remaining"]) == (8, 4, [])
    assert traces(stack, workspace, told.value) == []
    answers = [answer for answer in told.answers() if answer.is_success]
    assert len(answers) > 80
    assert [answer.url.path for answer in answers if holds(answer.content, told.value)] == []
    assert not any(holds(bundle(api, run), told.value) for run in told.runs)
    sent = [*told.receiver.requests, *told.model.requests]
    assert len(told.receiver.events("app.action.execute")) == 5
    assert told.model.requests
    assert not holds(json.dumps([request.json for request in sent]).encode(), told.value)
    assert not holds("".join([*capfd.readouterr(), caplog.text]).encode(), told.value)
    assert traces(stack, workspace, told.value) == []

    proofs = [verified(api, run) for run in told.runs]
    assert [(each.erased_cells, each.erased_subjects) for each in proofs] == [(5, 2), (1, 1), (1, 0)]
    assert all(each.decided_again for each in proofs)
    assert traces(stack, workspace, "bob@example.com")
    told.batch.run(status=200, **told.order)


def test_the_search_finds_a_copy_that_is_left(stack, workspace, story, owner, monkeypatch):
    """Reviews and acts keep the values that they quote, and bundles stay."""
    monkeypatch.setattr(subject, "storable", lambda _, rules: rules)
    monkeypatch.setattr(
        SignedTransfers if hasattr(stack.local, "folder") else backend().transfers, "purge", lambda *_: None
    )
    told = story()
    erase(stack, owner, told.value)

    found = traces(stack, workspace, told.value)

    assert {"item/review", "item/delivery"} <= {place.partition("#")[0] for place in found}
    assert "transfer" in kinds(found)
    assert "personal" not in kinds(found)
