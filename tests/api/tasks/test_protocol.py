import subprocess
import sys
from pathlib import Path

import pytest

from decisis.files.documents import read_document
from tests.harness.apps import LOADS, TestApp, bus_events, loads, ok, refused, together
from tests.harness.tasks import EXTERNAL, Decider, granted_key

EXAMPLE = Path(__file__).resolve().parents[3] / "examples/deciding_agent"


@pytest.fixture
def app(api):
    return TestApp.live(api, EXTERNAL)


@pytest.fixture
def decider(stack, owner, app):
    return Decider(stack, owner, app)


def current(app, run):
    return ok(app.get(f"/runs/{run['id']}"))


def journal(app, run):
    return [event["type"] for event in ok(app.api.get(f"/v1/runs/{run['id']}/events"))["events"]]


def test_an_outside_decision_is_journaled_sealed_and_acted_on(app, decider, stack, aws_calls):
    run = app.run({"amount": 40})
    [task] = ok(decider.api.get(f"{app.path}/decision-tasks", params={"status": "available"}))["data"]
    assert (run["status"], task["id"], task["execution_epoch"]) == ("awaiting_decision", run["task_id"], 0)
    refused(app.api.get(f"/v1/runs/{run['id']}/record"), 404)
    claim = ok(decider.post(run, "claim"))
    assert (claim["task"]["execution_epoch"], claim["package"]["record_count"]) == (1, 1)
    [record] = ok(decider.package(run, cursor=claim["package"]["first_cursor"]))["data"]
    assert record["record"] == {"amount": {"value": 40, "locator": "input:amount", "confidence": 1}}
    assert ok(decider.submit(run, 1))["status"] == "submitted"
    done = current(app, run)
    assert (done["decision"], done["auto"], done["decided_by"]["type"]) == ("approve", True, "external_agent")
    assert journal(app, run)[2:] == ["task.offered", "task.claimed", "task.submitted", "run.completed"]
    assert ok(app.api.get(f"/v1/runs/{run['id']}/record"))["record"]["decided_by"] == done["decided_by"]
    stack.drain()
    [offer], [act] = (
        bus_events(aws_calls, f"app.{name}") for name in ("decision_task.offered", "action.execute")
    )
    assert (offer["task_id"], offer["subject_count"], offer["dry_run"]) == (task["id"], 1, False)
    assert (act["evidence"], act["rationale"]) == (["input:amount"], "It is small.")


def test_the_offer_is_committed_with_its_task(app, aws_calls):
    app.run({"amount": 1})
    last = [call for call in aws_calls if call.writes][-1]
    kinds = {write["Put"]["Item"]["sk"]["S"] for write in last.parameters["TransactItems"]}
    assert kinds >= {"task", "outbox", "run"}


def test_of_twenty_concurrent_claims_one_wins(app, decider):
    run = app.run({"amount": 1})
    assert sorted(answer.status_code for answer in together(20, lambda _: decider.post(run, "claim"))) == [
        200,
        *[409] * 19,
    ]


def test_a_lapsed_lease_passes_to_another_and_fences_off_the_first(app, decider, stack, owner, travel):
    run, other = app.run({"amount": 1}), Decider(stack, owner, app)
    first = decider.claim(run)
    refused(other.package(run), 409)
    refused(other.submit(run, first), 409, "stale_epoch")
    travel(45)
    ok(decider.post(run, "heartbeat", execution_epoch=first))
    travel(45)
    refused(other.post(run, "claim"), 409, "task_claimed")
    travel(20)
    assert other.claim(run) == 2
    for epoch in (first, 2):
        refused(decider.submit(run, epoch), 409, "stale_epoch")
    assert ok(other.post(run, "release", execution_epoch=2))["status"] == "available"
    assert decider.claim(run) == 3


def test_a_lapsed_task_is_listed_as_available_and_no_lease_outlasts_the_sla(app, decider, stack, travel):
    run = app.run({"amount": 1})
    decider.claim(run)
    travel(280)
    stack.sweep()
    assert len(ok(decider.api.get(f"{app.path}/decision-tasks", params={"status": "available"}))["data"]) == 1
    task = ok(decider.post(run, "claim"))["task"]
    assert task["lease_expires_at"] == task["sla_deadline_at"]


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"outcome": {"decision": "maybe"}}, "outcome"),
        ({"evidence": ["input:x"]}, "evidence[0]"),
        ({"evidence": []}, "evidence"),
    ],
)
def test_a_wrong_submission_is_refused_and_the_task_stays_claimed(app, decider, changed, said):
    run = app.run({"amount": 1})
    epoch = decider.claim(run)
    assert refused(decider.submit(run, epoch, **changed), 422)["message"].startswith(said)
    ok(decider.submit(run, epoch))


def test_thresholds_hold_an_outside_decision_and_its_decider_cannot_release_it(app, stack, owner):
    decider, run = Decider(stack, owner, app, scopes=["read", "write"]), app.run({"amount": 1})
    ok(decider.submit(run, decider.claim(run), confidence=0.9))
    stack.drain()
    [review] = app.reviews()
    assert current(app, run)["auto"] is False
    answer = {"values": {"outcome": "passed"}}
    refused(decider.api.post(f"/v1/reviews/{review['id']}/resolve", json=answer), 403, "own_decision")
    ok(owner.post(f"/v1/reviews/{review['id']}/resolve", json=answer))


def test_a_batch_is_paged_and_each_subject_is_answered_once(api, stack, owner):
    app = TestApp.live(api, LOADS | {"mode": "external"})
    decider, run = Decider(stack, owner, app), app.run(loads(a=1, b=2, c=3))
    epoch, first = decider.claim(run), ok(decider.package(run, limit=2))
    rest = ok(decider.package(run, cursor=first["pagination"]["next_cursor"]))
    assert [each["record"]["id"]["value"] for each in first["data"] + rest["data"]] == ["a", "b", "c"]
    subjects = [
        {"subject_key": key, "rule_outcomes": {"checked": outcome}}
        for key, outcome in zip("abc", ("passed", "failed", "passed"), strict=True)
    ]
    evidence = [first["data"][0]["record"]["quantity"]["locator"]]
    refused(decider.submit(run, epoch, outcome={"subjects": subjects[:2]}, evidence=evidence), 422)
    ok(decider.submit(run, epoch, outcome={"subjects": subjects}, evidence=evidence))
    stack.drain()
    assert {key: each["acted"] for key, each in app.subjects().items()} == {
        "a": ["bill"],
        "b": [],
        "c": ["bill"],
    }
    assert len(ok(api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]) == 3


@pytest.mark.parametrize("ending", ["timed_out", "failed"])
@pytest.mark.parametrize(
    ("fallback", "status", "outcome", "reviews"),
    [
        ("rules", "completed", "passed", 1),
        ("hold", "completed", "indeterminate", 2),
        ("none", "failed", None, 1),
    ],
)
def test_the_fallback_applies_when_nobody_decides(
    api, stack, owner, travel, ending, fallback, status, outcome, reviews
):
    app = TestApp.live(api, EXTERNAL | {"fallback": fallback})
    decider, run = Decider(stack, owner, app), app.run({"amount": 1})
    if ending == "failed":
        ok(decider.post(run, "fail", execution_epoch=decider.claim(run), reason="No idea."))
    travel(301)
    stack.sweep()
    done = current(app, run)
    assert (done["status"], done["outcome"], len(app.reviews())) == (status, outcome, reviews)
    assert [each["context"]["error"]["reason"] for each in ok(app.get("/exceptions"))["reviews"]] == [
        f"task_{ending}"
    ]
    assert refused(decider.post(run, "claim"), 409, "task_closed")["details"] == {"status": ending}


def test_a_submit_that_races_the_sla_ends_the_run_once(app, decider, stack, travel, monkeypatch):
    from decisis.features.tasks import closing

    run, accept = app.run({"amount": 1}), closing.accept_outside
    epoch = decider.claim(run)

    def overtaken(*given):
        travel(301)
        together(1, lambda _: stack.sweep())
        return accept(*given)

    monkeypatch.setattr(closing, "accept_outside", overtaken)
    refused(decider.submit(run, epoch), 409, "task_closed")
    assert journal(app, run)[-3:] == ["task.claimed", "task.timed_out", "run.completed"]


def test_disabling_cancels_open_tasks(app, decider):
    run = app.run({"amount": 1})
    epoch = decider.claim(run)
    ok(app.post("/disable"))
    assert refused(decider.submit(run, epoch), 409)["details"] == {"status": "cancelled"}
    assert current(app, run)["status"] == "cancelled"


def test_a_dry_run_offers_its_task_and_sends_nothing_else(app, decider, stack, aws_calls):
    stack.drain()
    aws_calls.clear()
    run = app.run({"amount": 1}, dry_run=True)
    ok(decider.submit(run, decider.claim(run)))
    stack.drain()
    sent = [
        entry for call in aws_calls if call.operation == "PutEvents" for entry in call.parameters["Entries"]
    ]
    assert [entry["DetailType"] for entry in sent] == ["app.decision_task.offered"]
    assert bus_events(aws_calls, "app.decision_task.offered")[0]["dry_run"] is True


def test_nothing_but_a_decide_grant_on_the_tasks_app_opens_the_protocol(app, api, owner, stack):
    run, elsewhere = app.run({"amount": 1}), Decider(stack, owner, TestApp(api))
    for client in (api, owner, stack.client(granted_key(owner, app, "operate")), elsewhere.api):
        refused(client.post(f"/v1/decision-tasks/{run['task_id']}/claim"), 403, "decide_grant_required")
        refused(client.get(f"{app.path}/decision-tasks"), 403, "decide_grant_required")


def test_the_example_agent_decides_what_it_can(api, stack, owner):
    app = TestApp.live(api, read_document((EXAMPLE / "app.yaml").read_bytes(), "app.yaml"))
    runs = [app.run(given) for given in ({"amount": 250}, {"amount": 250.01}, {"note": "no amount"})]
    settings = {"DECISIS_URL": stack.url, "DECISIS_API_KEY": Decider(stack, owner, app).key}
    subprocess.run([sys.executable, EXAMPLE / "agent.py", app.slug], env=settings, check=True)
    assert [current(app, run)["outcome"] for run in runs] == ["passed", "failed", "indeterminate"]
