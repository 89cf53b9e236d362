from copy import deepcopy

import pytest

from decisis.core.access import SYSTEM
from decisis.features.backtests import work
from decisis.features.pruning.pruning import prune_runs
from decisis.features.pruning.removal import start_removal
from decisis.store.scope import Scope
from tests.api.retention.expiring import DAY, as_owner, prune, retain, stored_bytes, stored_objects, verifies
from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied
from tests.harness.log import Auditor, sequenced
from tests.harness.receiver import Receiver

HELD = deepcopy(LOADS)
HELD["logic"]["cards"][0]["on_fail"] = "review"


@pytest.fixture
def app(api):
    return TestApp.live(api, HELD)


def resolve(client, review, **values):
    return client.post(f"/v1/reviews/{review['id']}/resolve", json={"values": values})


def pruned(app):
    return {run["id"] for run in ok(app.get("/runs"))["runs"] if run["pruned_at"]}


@pytest.mark.parametrize("backend_name", ["embedded", "aws"])
def test_a_pruned_run_keeps_its_record_and_loses_its_rows_and_notes(
    stack, workspace, api, owner, app, travel
):
    rows = {"loads": [{"id": "a", "quantity": 123_456_789, "remark": "in-a-row"}, {"id": "b", "quantity": 1}]}
    old = app.run(rows, idempotency_key="once", file_name="in-a-name")
    app.run(rows, status=200, idempotency_key="once")
    stack.drain()
    ok(resolve(owner, app.reviews()[0], outcome="failed", note="in-a-note"))
    large = {
        "question": "Why?",
        "run_id": old["id"],
        "input_contract": {},
        "context": {"x": "in-a-large" * 5000},
    }
    asked = ok(app.post("/reviews", **large), 201)
    ok(resolve(owner, asked))
    record = ok(api.get(f"/v1/runs/{old['id']}/record"))
    stack.drain()
    travel(2 * DAY)
    new = app.run(loads(c=1))
    said = ["in-a-row", "in-a-name", "in-a-note", "in-a-large"]
    before = stored_bytes(stack, workspace)
    assert all(text.encode() in before for text in said)

    assert prune(stack, workspace, app)["pruned"] == 1
    assert pruned(app) == {old["id"]}
    after = stored_bytes(stack, workspace)
    assert [text for text in said if text.encode() in after] == []
    assert ok(api.get(f"/v1/runs/{old['id']}/record")) == record
    last = ok(api.get(f"/v1/runs/{old['id']}/events"))["events"][-1]
    assert (last["type"], last["data"]) == ("run.pruned", {"cause": "retention"})
    assert [(each["context"], bool(each["pruned_at"])) for each in app.reviews("resolved")] == [
        ({}, True)
    ] * 2
    assert app.run(rows, status=200, idempotency_key="once")["id"] == old["id"]
    assert verifies(stack, workspace, new)


def test_nothing_expires_unasked_or_under_a_hold_and_then_each_kind_in_its_time(
    stack, workspace, app, travel
):
    live, dry = app.run(loads(a=1)), app.run(loads(a=1), dry_run=True)
    stack.drain()
    travel(3 * DAY)
    stack.sweep()
    assert ok(app.get("/retention"))["days"] is None
    retain(stack, workspace, app, days=1, hold=True)
    assert retain(stack, workspace, app, days=1)["hold"]
    travel(DAY + 1)
    stack.sweep()
    assert pruned(app) == set()
    prune(stack, workspace, app, days=5, dry_run_days=2, hold=False)
    assert pruned(app) == {dry["id"]}
    travel(DAY + 1)
    stack.sweep()
    assert pruned(app) == {dry["id"], live["id"]}


@pytest.mark.parametrize("later", [{"days": 1, "hold": True}, {"days": 30}, {}])
def test_a_pruning_under_way_follows_terms_that_come_after_its_start(stack, workspace, app, travel, later):
    app.run(loads(a=1))
    stack.drain()
    travel(2 * DAY)
    retain(stack, workspace, app, days=1)
    retain(stack, workspace, app, **later)
    stack.drain()
    assert pruned(app) == set()


@pytest.mark.parametrize(
    "terms", [{"days": 0}, {"days": "7"}, {"days": 1.5}, {"dry_run_days": 10**9}, {"day": 7}]
)
def test_bad_terms_are_refused(owner, app, terms):
    assert refused(owner.put(f"{app.path}/retention", json=terms), 422)["message"].startswith(
        next(iter(terms))
    )


def test_runs_that_a_case_a_review_or_a_fan_out_needs_are_kept(stack, workspace, app, travel):
    for rows in (loads(case=1), loads(held=500)):
        app.run(rows)
    free = app.run(loads(free=1))
    stack.drain()
    ok(app.expect({"subject_key": "case", "expected_outcome": "passed"}))
    app.run(loads(waiting=1))
    ok(app.post("/disable"))
    travel(2 * DAY)
    assert prune(stack, workspace, app)["kept"] == {"acceptance_case": 1, "open_review": 1, "unfinished": 1}
    assert pruned(app) == {free["id"]}
    assert ok(app.post("/acceptance/test"))["score"] == 1


def test_a_pruned_subject_is_not_paid_again_and_a_refusal_holds(stack, workspace, api, owner, app, travel):
    with Receiver() as receiver:
        add_webhook(api, receiver)
        app.run(loads(paid=1, refused=500))
        stack.drain()
        ok(resolve(owner, app.reviews()[0], outcome="failed"))
        travel(2 * DAY)
        assert prune(stack, workspace, app)["pruned"] == 1
        app.publish(varied(HELD, limit=1000))
        app.run(loads(paid=1, refused=500, new=1))
        stack.drain()
    assert sorted(each["data"]["subject_key"] for each in receiver.events()) == ["new", "paid"]


def test_every_reader_says_that_a_run_was_pruned(
    stack, workspace, api, app, travel, tmp_path, monkeypatch, capsys
):
    old = app.run(loads(a=50))
    sequenced(stack)
    audit = Auditor(api, workspace.api_key, tmp_path, monkeypatch, capsys)
    audit()
    stricter, run = varied(HELD, limit=10), f"/v1/runs/{old['id']}"
    earlier = ok(app.post("/backtests", content=stricter), 202)
    stack.drain()
    [flip] = ok(api.get(f"/v1/backtests/{earlier['id']}/flips"))["data"]
    travel(2 * DAY)
    app.run(loads(b=50))
    prune(stack, workspace, app)
    ok(app.expect({"subject_key": "a", "expected_outcome": "passed"}))
    for answer in [
        *(
            api.get(run + more)
            for more in ("/verdicts", "/verdicts?format=csv", "/reconstruction", "/rows", "/subject")
        ),
        api.get(f"/v1/backtests/{earlier['id']}/flips/{flip['id']}"),
        app.get("/acceptance/check", run_id=old["id"]),
        app.expect({"expected_decision": "approve", "run_id": old["id"]}),
        app.post("/reviews", question="Why?", subject_key="a"),
        app.post("/reviews", question="Why?", input_contract={}, run_id=old["id"]),
    ]:
        refused(answer, 409, "run_pruned")
    assert ok(app.get("/acceptance"))["acceptance"]["pins"] == [None]
    assert ok(api.get(f"{run}/verdicts/summary"))
    call = {"name": "get_verdicts", "arguments": {"run_id": old["id"]}}
    assert (
        "run_pruned"
        in api.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}).text
    )

    replay = ok(app.post("/replays", versionSelector="active", window={}))
    assert (replay["summary"]["replayed"], replay["summary"]["pruned"]) == (1, 1)
    started = ok(app.post("/backtests", content=stricter), 202)
    stack.drain()
    backtest = ok(api.get(f"/v1/backtests/{started['id']}"))["result"]
    sweep = ok(app.post("/replay/sweep", param="limit", values=[10, 100]))
    for found in (replay, backtest, sweep, ok(app.post("/replay/verdict-diff", content=stricter))):
        assert found["warnings"] == ["1 run was pruned, and is left out."]
    assert "PASSED" in audit()


def test_a_backtest_leaves_out_a_run_that_is_pruned_after_its_start(
    stack, workspace, api, app, travel, monkeypatch
):
    app.run(loads(a=50))
    stack.drain()
    travel(2 * DAY)
    app.run(loads(b=50))
    decider = work.Decider

    def after_a_pruning(*arguments):
        monkeypatch.setattr(work, "Decider", decider)
        prune(stack, workspace, app)
        return decider(*arguments)

    monkeypatch.setattr(work, "Decider", after_a_pruning)
    started = ok(app.post("/backtests", content=varied(HELD, limit=10)), 202)
    stack.drain()
    result = ok(api.get(f"/v1/backtests/{started['id']}"))["result"]
    assert (result["subjects"], result["warnings"]) == (1, ["1 run was pruned, and is left out."])


def test_what_a_deleted_apps_run_shares_stays_until_that_run_is_pruned_too(
    stack, workspace, api, owner, travel
):
    table = ok(api.post("/v1/reference-data", json={"name": "rates", "data": [{"k": "in-a-table"}]}), 201)
    content = deepcopy(CLAIM)
    content["contract"]["reads"] = [{"name": "rates", "kind": "reference_table", "ref": "rates"}]
    first, second = TestApp.live(api, content), TestApp.live(api, content)
    _, kept = first.run({"amount": 1}), second.run({"amount": 1})
    stack.drain()
    for path in (first.path, second.path, f"/v1/reference-data/{table['id']}"):
        ok(owner.delete(path))
    travel(2 * DAY)
    assert prune(stack, workspace, first)["pruned"] == 1
    assert verifies(stack, workspace, kept)
    prune(stack, workspace, second)
    assert not any(
        b"in-a-table" in data or b"rows_hashes" in data for data in stored_objects(stack, workspace)
    )


def test_for_an_erasure_an_open_review_is_cancelled_and_its_subject_is_asked_about_again(
    stack, workspace, app
):
    run, scope = app.run(loads(held=500)), Scope(workspace.id)
    stack.drain()
    [review] = app.reviews()
    assert prune_runs(scope, app.id, [run["id"]], SYSTEM, "erasure") == {}
    refused(resolve(as_owner(stack, workspace), review, outcome="passed"), 409, "run_pruned")
    start_removal(scope)
    stack.drain()
    assert (app.reviews(), app.subjects()["held"]["review_id"]) == ([], None)
    app.run(loads(held=500))
    stack.drain()
    assert len(app.reviews()) == 1
