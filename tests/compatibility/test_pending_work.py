"""Work that was pending in a data folder of format 1 ends, once, under today's promises."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.api.access.cast import Cast
from tests.harness.apps import LOADS, loads, ok, varied
from tests.harness.clients import Workspace
from tests.harness.receiver import Receiver
from tests.harness.reviews import resolve
from tests.harness.stack import EmbeddedStack


class Folder:
    def __init__(self, stack, receiver):
        access = json.loads((stack.folder / "access.json").read_text())
        self.stack, self.receiver = stack, receiver
        self.api, self.owner = stack.client(access["api_key"]), stack.client(stack.session(access["owner"]))
        ok(self.api.patch(f"/v1/webhooks/{access['webhook']}", json={"url": receiver.url}))

    def billed(self):
        self.stack.drain()
        return sorted(body["data"]["subject_key"] for body in self.receiver.events())

    def reviews(self, slug):
        return ok(self.api.get(f"/v1/apps/{slug}/reviews", params={"status": "open"}))["reviews"]

    def signer(self, team):
        person, user_id = Cast(self.stack, Workspace("", "", "", self.api, self.owner)).member(
            "senior_member"
        )
        made = ok(self.api.post("/v1/review-teams", json={"name": team}), 201)
        ok(self.api.post(f"/v1/review-teams/{made['id']}/members", json={"user_id": user_id}), 201)
        return person

    def found(self, q):
        return [each["subject_key"] for each in ok(self.api.get("/v1/subjects", params={"q": q}))["data"]]


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("pending_work") / "data.zip") as data:
        data.extractall(tmp_path)
    with EmbeddedStack.open(tmp_path) as stack, Receiver() as receiver:
        yield Folder(stack.activate(), receiver)


def test_fan_outs_events_and_deliveries_end_once(folder, travel):
    for _ in range(2):
        travel(20_000)
        folder.stack.sweep(restarted=True)
        assert folder.billed() == ["retried", "sealed", "unsent"]
    counts = {"subjects": 4, "passed": 3, "failed": 1, "indeterminate": 0, "acted": 3, "in_review": 0}
    assert ok(folder.api.get("/v1/apps/waiting/subjects/summary")) == counts


def test_an_open_approval_is_followed_by_those_that_were_never_asked(folder):
    for team in ("Managers", "CFO"):
        assert "huge" not in folder.billed()
        [review] = folder.reviews("chain")
        ok(resolve(folder.signer(team), review))
    assert folder.billed().count("huge") == 1


def test_a_judgment_does_not_pay_again_what_its_run_has_paid(folder):
    ok(resolve(folder.api, *folder.reviews("changed")))
    assert ("changed" in folder.billed(), folder.reviews("changed")) == (False, [])


def test_answers_survive_and_subjects_are_found(folder):
    api, path = folder.api, "/v1/apps/answered"
    assert folder.found(" passed/1") == ["Passed/1"]
    ok(api.post(f"{path}/runs", json={"input": loads(**{"Passed/1": 200})}), 201)
    assert ("Passed/1" in folder.billed(), folder.reviews("answered")) == (False, [])
    ok(api.patch(path, json={"content": varied(LOADS, limit=1000)}))
    ok(api.post(f"{path}/versions/2/publish"))
    rows = [{"id": "refused", "quantity": 200, "note": "Again"}]
    ok(api.post(f"{path}/runs", json={"input": {"loads": rows}}), 201)
    assert "refused" not in folder.billed()
    assert (folder.found(" passed/1"), folder.found("Refused")) == (["Passed/1"], ["refused"])
    first = ok(api.get(f"{path}/runs"))["runs"][-1]
    verdicts = ok(api.get(f"/v1/runs/{first['id']}/verdicts"))["verdicts"]
    assert [each["resolution"]["decision"] for each in verdicts] == ["hold", "approve"]
