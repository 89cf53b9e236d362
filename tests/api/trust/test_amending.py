from decimal import Decimal

from tests.harness.apps import LOADS, TestApp, loads, ok, refused, together


def case(key, outcome="passed", **more):
    return {"subject_key": key, "expected_outcome": outcome, **more}


def amend(app, **change):
    return app.api.patch(f"{app.path}/acceptance", json=change)


def test_changes_made_at_one_time_all_stay(api):
    app = TestApp(api, LOADS)
    ok(app.expect(case("a"), case("b"), case("c")))
    changes = [{"remove": [case("a")]}, {"remove": [case("b")]}, {"add": [case("d")]}, {"tolerance": 0.25}]
    together(4, lambda n: ok(amend(app, **changes[n])))
    saved = ok(app.get("/acceptance"))["acceptance"]
    assert (saved["cases"], saved["tolerance"]) == ([case("c"), case("d")], Decimal("0.25"))
    assert ok(app.post("/acceptance/test"))["skipped_cases"] == [0, 1]
    assert ok(amend(app, remove=saved["cases"]))["acceptance"] is None


def test_a_case_is_replaced_only_on_request_and_adding_it_again_changes_nothing(api):
    app, first = TestApp(api, LOADS), case("a", note="Agreed with the carrier")
    for _ in range(2):
        assert ok(amend(app, add=[first]))["acceptance"]["cases"] == [first]
    assert refused(amend(app, add=[case("a", "failed")]), 409, "case_exists")["details"]["case"] == first
    assert ok(amend(app, add=[case("a", "failed")], replace=True))["acceptance"]["cases"] == [
        case("a", "failed")
    ]
    refused(amend(app, add=[case("b"), case("b", "failed")]), 422)


def test_a_case_kept_from_an_older_run_rests_on_that_run(api):
    app = TestApp.live(api, LOADS)
    older, newer = app.run(loads(a=50), dry_run=True), app.run(loads(a=500, b=1))
    ok(amend(app, add=[case("a")], run_id=older["id"]))
    assert ok(amend(app, add=[case("b")]))["acceptance"]["pins"] == [older["id"], newer["id"]]
    assert ok(app.post("/acceptance/test"))["pass"]
    refused(amend(TestApp(api, LOADS), add=[case("a")], run_id=older["id"]), 404)
