from decimal import Decimal

import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied


def case(key, outcome, **more):
    return {"subject_key": key, "expected_outcome": outcome, **more}


def test_a_scorecard_pairs_each_mismatch_with_what_the_ledger_shows(api):
    app = TestApp(api, LOADS)
    assert ok(app.get("/acceptance")) == {"acceptance": None}
    message = refused(app.get("/acceptance/check"), 409)["message"]
    assert message == "This app has no acceptance set yet — save one before checking."
    cases = [
        case("L-2026-0847", "passed", expected_auto=True),
        case("L-2026-0851", "failed", note="Too many."),
    ]
    saved = ok(app.expect(*cases))
    assert (saved["acceptance"]["cases"], saved) == (cases, ok(app.get("/acceptance")))
    refused(app.get("/acceptance/check"), 409, "no_completed_run")
    run = app.run(loads(**{"L-2026-0847": 1, "L-2026-0851": 2}), dry_run=True)
    assert ok(app.get("/acceptance/check")) == {
        "run_id": run["id"],
        "evaluated": 2,
        "matched": 1,
        "skipped": 0,
        "score": Decimal("0.5"),
        "tolerance": 0,
        "pass": False,
        "mismatches": [
            {"subject_key": "L-2026-0851", "expected": "failed", "actual": "passed", "note": "Too many."}
        ],
        "warnings": [],
    }


def test_the_set_outlives_versions_and_scores_the_latest_or_a_named_run(api):
    app = TestApp.live(api, LOADS)
    ok(app.expect(case("a", "passed"), case("absent", "failed")))
    first = app.run(loads(a=150))
    app.publish(varied(LOADS, limit=150))
    app.run(loads(a=150))
    latest = ok(app.get("/acceptance/check"))
    assert (latest["pass"], latest["skipped"]) == (True, 1)
    assert ok(app.get("/acceptance/check", run_id=first["id"]))["pass"] is False
    refused(app.get("/acceptance/check", run_id=TestApp.live(api, CLAIM).run()["id"]), 404)


def test_a_single_decision_is_scored_by_its_decision(api):
    app = TestApp.live(api, CLAIM)
    ok(app.expect({"expected_decision": "approve"}))
    assert [app.run({"amount": n}) and ok(app.get("/acceptance/check"))["pass"] for n in (1, 101)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("cases", "tolerance", "said"),
    [
        ([{"note": "x"}], 0, "cases[0]: needs either subject_key + expected_outcome, or expected_decision"),
        ([case("a", "passed"), case("b", "maybe")], 0, "cases[1].expected_outcome:"),
        ([case("a", "passed"), case("a", "failed")], 0, "cases[1]"),
        ([case("a", "passed")], 1.5, "tolerance:"),
    ],
)
def test_one_malformed_case_refuses_the_whole_set(api, cases, tolerance, said):
    app = TestApp(api, LOADS)
    before = ok(app.expect(case("kept", "passed")))
    assert refused(app.expect(*cases, tolerance=tolerance), 422)["message"].startswith(said)
    assert ok(app.get("/acceptance")) == before


def test_a_set_that_was_read_can_be_sent_back(api):
    app = TestApp(api, LOADS)
    saved = ok(app.expect(case("a", "passed")))["acceptance"]
    assert ok(api.put(f"{app.path}/acceptance", json=saved))["acceptance"]["cases"] == saved["cases"]


def test_the_largest_set_is_stored_whole(api):
    app = TestApp(api, LOADS)
    cases = [case(f"subject-{n}", "passed", note="n" * 300) for n in range(2000)]
    ok(app.expect(*cases))
    assert ok(app.get("/acceptance"))["acceptance"]["cases"] == cases
