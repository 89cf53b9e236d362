import pytest

from decisis.ports import unavailable
from decisis.store.scope import Scope
from tests.harness.apps import CLAIM, LOADS, TestApp, bus_events, loads, ok


@pytest.fixture
def all_queued(monkeypatch):
    monkeypatch.setattr("decisis.features.deciding.intake.INLINE_ROWS", 0)


def current(api, run):
    return ok(api.get(f"/v1/runs/{run['id']}"))


def test_a_large_run_is_queued_and_a_worker_decides_it(api, stack, all_queued):
    run = TestApp.live(api, LOADS).run(loads(a=1, b=200), 202)
    assert (run["status"], run["progress"]) == ("queued", {"stage": "queued", "rows": 2})
    stack.drain()
    done = current(api, run)
    assert (done["status"], done["summary"]["failed"], done["progress"]) == ("completed", 1, None)


def test_a_request_that_breaks_off_after_accepting_answers_202_and_the_sweeper_ends_its_run(
    api, stack, faults, travel
):
    app = TestApp.live(api, CLAIM)
    app.run({"amount": 1})
    faults.throttle(3, function="runs.create", writes=True)
    run = app.run({"amount": 2}, 202)
    faults.clear()
    travel(120)
    stack.sweep()
    assert current(api, run)["decision"] == "approve"


def test_a_decision_that_could_not_be_saved_is_not_shown(api, stack, monkeypatch, travel):
    app, commit = TestApp.live(api, CLAIM), Scope.commit

    def fails_from_the_second_on(scope, *changes):
        commit(scope, *changes)
        outage.setattr(Scope, "commit", refuse)

    def refuse(*_):
        raise unavailable("the table")

    with monkeypatch.context() as outage:
        outage.setattr(Scope, "commit", fails_from_the_second_on)
        run = app.run({"amount": 2}, 202)
    assert (run["status"], run["decision"]) == ("running", None)
    assert run == current(api, run)
    travel(120)
    stack.sweep()
    assert current(api, run)["decision"] == "approve"


def test_lost_messages_are_made_again_from_the_table(api, stack, aws_calls, travel, all_queued):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(a=1), 202)
    stack.lose_messages()
    stack.sweep()
    assert current(api, run)["status"] == "queued"
    travel(130)
    stack.sweep()
    assert (current(api, run)["status"], len(bus_events(aws_calls, "app.action.execute"))) == ("completed", 1)


def test_a_run_that_keeps_crashing_its_worker_fails_and_raises_an_exception(
    api, stack, travel, monkeypatch, all_queued
):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(a=1), 202)
    monkeypatch.setattr("decisis.features.deciding.attempt.decide", lambda *_: 1 / 0)
    for _ in range(5):
        stack.sweep()
        travel(1000)
    assert current(api, run)["error"]["reason"] == "run_crashed"
    assert ok(api.get(f"/v1/runs/{run['id']}/record"))["record"]["status"] == "failed"
    assert [review["run_id"] for review in ok(app.get("/exceptions"))["reviews"]] == [run["id"]]


def test_disabling_cancels_queued_runs_and_seals_them(api, stack, aws_calls, all_queued):
    app = TestApp.live(api, LOADS)
    run, trial = app.run(loads(a=1), 202), app.run(loads(a=1), 202, dry_run=True)
    ok(app.post("/disable"))
    stack.drain()
    assert (current(api, run)["status"], current(api, trial)["status"]) == ("cancelled", "completed")
    assert ok(api.get(f"/v1/runs/{run['id']}/record"))["record"]["status"] == "cancelled"
    assert [event["status"] for event in bus_events(aws_calls, "app.run.failed")] == ["cancelled"]


def test_a_run_is_cancelled_when_its_app_is_disabled_while_it_is_decided(api, monkeypatch):
    from decisis.features.deciding import attempt

    app, decide = TestApp.live(api, CLAIM), attempt.decide
    monkeypatch.setattr(attempt, "decide", lambda *given: ok(app.post("/disable")) and decide(*given))
    assert app.run({"amount": 1})["status"] == "cancelled"


def test_a_clash_between_transactions_is_retried(api, faults):
    app = TestApp.live(api, CLAIM)
    clash = faults.conflict(times=3)
    assert (app.run({"amount": 1})["status"], len(clash.fired)) == ("completed", 3)
