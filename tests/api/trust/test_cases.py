import pytest

from decisis.features.trust.acceptance import StoredSet
from decisis.store import keys
from decisis.store.scope import Scope
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied

GATED = LOADS | {"gate": {"acceptance": True}}
TOO_LARGE = {"subject_key": "a", "expected_outcome": "failed"}


def pins(app):
    return ok(app.get("/acceptance"))["acceptance"]["pins"]


def passes(app, **body):
    return ok(app.post("/acceptance/test", **body))["pass"]


def test_a_dry_run_with_other_amounts_does_not_open_the_gate(api):
    app = TestApp.live(api, LOADS)
    real = app.run(loads(a=150))
    app.run(loads(a=1), dry_run=True)
    ok(app.expect(TOO_LARGE))
    assert pins(app) == [real["id"]]
    app.draft(varied(GATED, limit=200))
    app.run(loads(a=5000), dry_run=True)
    assert ok(app.get("/acceptance/check"))["pass"] is True
    assert (passes(app), passes(app, content=GATED)) == (False, True)
    [finding] = refused(app.post("/versions/2/publish"), 409, "gate_failed")["details"]["findings"]
    assert finding["mismatches"] == ok(app.post("/acceptance/test"))["mismatches"]


def test_an_unchanged_case_keeps_its_pin_and_a_changed_one_takes_the_newest_run(api):
    app = TestApp.live(api, LOADS)
    first = app.run(loads(a=150, b=150))
    ok(app.expect(TOO_LARGE, TOO_LARGE | {"subject_key": "b"}))
    second = app.run(loads(a=1, b=1))
    ok(app.expect({"subject_key": "b", "expected_outcome": "passed"}, TOO_LARGE | {"note": "As before."}))
    assert (pins(app), passes(app)) == ([second["id"], first["id"]], True)


def test_a_case_with_no_run_yet_takes_its_first(api):
    app = TestApp(api, LOADS)
    ok(app.expect(TOO_LARGE))
    card = ok(app.post("/acceptance/test"))
    assert (pins(app), card["skipped"], card["warnings"][-1]) == (
        [None],
        1,
        "Skipped, as no data holds them: a.",
    )
    first = app.run(loads(a=150), dry_run=True)
    app.run(loads(a=1), dry_run=True)
    assert passes(app)
    ok(app.expect(TOO_LARGE))
    assert pins(app) == [first["id"]]


def test_a_single_decision_case_keeps_its_first_run_however_many_follow(api, monkeypatch):
    monkeypatch.setattr("decisis.features.trust.pins._SEARCHED_RUNS", 2)
    app = TestApp.live(api, CLAIM)
    ok(app.expect({"expected_decision": "hold"}))
    first, *_ = [app.run({"amount": amount})["id"] for amount in (150, 1, 2, 3)]
    assert ok(app.post("/acceptance/test"))["run_id"] == first


@pytest.mark.parametrize("saved_first", [True, False])
def test_a_case_stays_scorable_however_many_runs_follow(api, stack, monkeypatch, saved_first):
    monkeypatch.setattr("decisis.features.trust.pins._SEARCHED_RUNS", 2)
    app = TestApp.live(api, LOADS)
    if saved_first:
        ok(app.expect(TOO_LARGE))
    app.run(loads(a=150))
    for number in range(3):
        app.run(loads(other=number))
    stack.drain()
    ok(app.expect(TOO_LARGE))
    assert app.publish(varied(GATED, limit=149))["status"] == "published"


def test_a_set_of_an_earlier_release_prefers_live_runs(api, workspace):
    app = TestApp.live(api, LOADS)
    ok(app.expect(TOO_LARGE))
    scope = Scope(workspace.id)
    stored = scope.get(StoredSet, keys.acceptance(app.id))
    stored.pins = None
    scope.commit(stored)
    app.run(loads(a=1), dry_run=True)
    assert not passes(app)
    app.run(loads(a=150))
    app.run(loads(a=1), dry_run=True)
    assert passes(app)


def test_a_case_on_outputs_notices_a_limit_a_hundred_times_as_high(api):
    def granting(factor):
        content = varied(GATED)
        content["logic"]["outputs"] = {"limit": f"row.quantity * {factor}"}
        return content

    app = TestApp(api, granting(1))
    app.run(loads(a=7), dry_run=True)
    ok(app.expect({"subject_key": "a", "expected_decision": "approve", "expected_outputs": {"limit": 7}}))
    assert passes(app)
    [mismatch] = ok(app.post("/acceptance/test", content=granting(100)))["mismatches"]
    assert (mismatch["expected_outputs"], mismatch["actual_outputs"]) == ({"limit": 7}, {"limit": 700})


def test_cases_with_their_own_data_gate_an_app_that_has_never_run(api):
    ok(api.post("/v1/reference-data", json={"name": "caps", "data": [{"cap": 50}]}), 201)
    reads = [{"name": "caps", "kind": "reference_table", "ref": "caps"}]
    cards = [{"id": "cap", "require": "input.amount <= caps[0].cap"}]
    app = TestApp(api, varied(CLAIM, contract={"reads": reads}, cards=cards, gate={"acceptance": True}))
    usual = {"name": "usual", "input": {"amount": 40}, "expected_decision": "approve"}
    low_cap = usual | {"name": "low cap", "reads": {"caps": [{"cap": 10}]}}
    ok(app.expect(usual, low_cap))
    [finding] = refused(app.post("/versions/1/publish"), 409, "gate_failed")["details"]["findings"]
    assert [each["name"] for each in finding["mismatches"]] == ["low cap"]
    ok(app.expect(usual, low_cap | {"expected_decision": "hold"}))
    assert ok(app.post("/acceptance/strength"))["run_ids"] == ["usual", "low cap"]
    ok(app.post("/versions/1/publish"))
    app.run({"amount": 1}, dry_run=True)
    assert ok(app.get("/acceptance/check"))["skipped"] == 2


def test_without_a_gate_publishing_lists_the_broken_cases(api):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=150))
    ok(app.expect(TOO_LARGE))
    assert app.publish(varied(LOADS, limit=200))["warnings"] == [
        "The acceptance case 'a' is broken: expected failed; decided passed."
    ]


def test_an_empty_list_clears_the_set(api):
    app = TestApp(api, LOADS)
    ok(app.expect(TOO_LARGE))
    assert ok(app.expect()) == ok(app.expect()) == ok(app.get("/acceptance")) == {"acceptance": None}
    refused(app.post("/acceptance/test"), 409, "no_acceptance_set")


def test_strength_is_measured_on_all_the_runs_of_the_set(api):
    app = TestApp.live(api, LOADS)
    old, _ = app.run(loads(a=101)), app.run(loads(b=100, c=1))
    ok(app.expect(TOO_LARGE, *({"subject_key": key, "expected_outcome": "passed"} for key in "bc")))
    assert ok(app.post("/acceptance/strength"))["score"] == 1
    assert ok(app.post("/acceptance/strength", run_id=old["id"]))["run_ids"] == [old["id"]]
