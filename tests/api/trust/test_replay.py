from decimal import Decimal

import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied


def replay(app, version="active", **window):
    return ok(app.post("/replays", versionSelector=version, window=window))


def test_replay_sets_what_happened_beside_what_a_version_would_decide(api):
    app = TestApp.live(api, CLAIM)
    runs = [app.run({"amount": amount}) for amount in (10, 80)]
    app.run({"amount": 80}, dry_run=True)
    app.draft(varied(CLAIM, limit=90, thresholds={"ceilings": {"amount": 50}}))
    assert replay(app)["summary"]["agreement_rate"] == 1
    replayed = replay(app, 2)
    assert [(row["run_id"], row["verdict"]) for row in replayed["results"]] == [
        (runs[1]["id"], "changed"),
        (runs[0]["id"], "same"),
    ]
    assert replayed["results"][0]["original"]["decided_by"]["type"] == "rules"
    assert len(replayed["results"][0]["replayed"]["blocked_by"]) == 1
    assert (replayed["version"], replayed["summary"]["agreement_rate"]) == (2, Decimal("0.5"))


def test_a_window_is_inclusive_and_run_ids_override_it(api, travel):
    app = TestApp.live(api, CLAIM)
    runs = [travel(1) or app.run({"amount": 1}, dry_run=n == 3) for n in range(4)]

    def chosen(**window):
        return [[run["id"] for run in runs].index(row["run_id"]) for row in replay(app, **window)["results"]]

    assert chosen(**{"from": runs[1]["created_at"]}) == [2, 1]
    assert chosen(runIds=[]) == []
    assert chosen(to=runs[1]["created_at"]) == [1, 0]
    assert chosen(to=runs[0]["created_at"], runIds=[runs[1]["id"], runs[3]["id"]]) == [3, 1]
    assert replay(app, to="2001-01-01T00:00:00Z")["summary"]["agreement_rate"] is None
    for limit, count in ((1, 1), (9999, 3)):
        assert len(ok(app.post("/replays", versionSelector=1, window={}, limit=limit))["results"]) == count


def test_runs_that_cannot_be_compared_are_counted_and_never_dropped(api):
    def reading(table, key):
        reads = [{"name": "rates", "kind": "reference_table", "ref": table, "key": key}]
        return varied(CLAIM, contract={"reads": reads}, cards=[{"id": "known", "require": "size(rates) > 0"}])

    ok(
        api.post("/v1/reference-data", json={"name": "rates", "data": [{"a": 1, "b": 1}, {"a": 1, "b": 2}]}),
        201,
    )
    app = TestApp.live(api, CLAIM)
    app.run({"amount": 1})
    for content in (reading("missing", "a"), reading("rates", "a")):
        app.publish(content)
        assert app.run()["status"] == "failed"
    app.publish(reading("rates", "b"))
    replayed = replay(app)
    assert [row["verdict"] for row in replayed["results"]] == ["original_missing", "replay_error"]
    assert replayed["summary"]["skipped_no_package"] == 1
    assert (
        ok(app.post("/replay/verdict-diff", candidateVersionId=1, baselineVersionId=1))["runsCompared"] == 2
    )


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"window": {}}, "versionSelector:"),
        ({"versionSelector": "active"}, "window:"),
        ({"versionSelector": "x", "window": {}}, "versionSelector:"),
    ],
)
def test_a_replay_needs_a_version_and_a_window(api, body, said):
    assert refused(TestApp(api, CLAIM).post("/replays", **body), 422)["message"].startswith(said)


def test_a_replay_is_never_stored(api):
    assert "Replay again" in refused(api.get("/v1/replays/anything"), 404)["message"]


def test_the_diff_names_flips_and_rule_footprints_in_camel_case(api):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(**{"L-2026-0847": 90, "L-2026-0851": 120, "L-2026-0852": 151}))
    refused(app.post("/replay/verdict-diff"), 409, "no_draft")
    draft = app.draft(varied(LOADS, limit=150))
    diff = ok(app.post("/replay/verdict-diff", lastNRuns=50))
    [flip] = diff["flips"]
    assert (
        flip.items()
        >= {"runId": run["id"], "subjectKey": "L-2026-0851", "from": "failed", "to": "passed"}.items()
    )
    footprint = {"passesBefore": 1, "passesAfter": 2, "failsBefore": 2, "failsAfter": 1}
    assert diff["ruleDeltas"] == [
        {"ruleId": "quantity-tolerance", "name": "Hold any load above the limit.", **footprint}
    ]
    assert (diff["runsCompared"], diff["summary"]) == (1, {"totalSubjects": 3, "flippedSubjects": 1})
    inline = varied(LOADS, limit=150, slug="unsaved-manifest")
    for candidate in ({"content": inline}, {"candidateVersionId": draft["id"]}, {"candidateVersionId": 2}):
        assert ok(app.post("/replay/verdict-diff", **candidate)) == diff
    assert ok(app.post("/replay/verdict-diff", baselineVersionId=2))["flips"] == []


def test_a_single_decision_flips_as_a_null_subject_and_a_new_grouping_as_absent(api):
    single, batch = TestApp.live(api, CLAIM), TestApp.live(api, LOADS)
    single.run({"amount": 50})
    batch.run(loads(a=7))
    regrouped = varied(LOADS)
    regrouped["logic"]["subjects"]["group_by"] = "quantity"
    flips = [
        (flip["subjectKey"], flip["from"], flip["to"])
        for app, content in ((single, varied(CLAIM, limit=5)), (batch, regrouped))
        for flip in ok(app.post("/replay/verdict-diff", content=content))["flips"]
    ]
    assert flips == [(None, "passed", "failed"), ("a", "passed", "absent"), ("7", "absent", "passed")]


def test_flips_are_capped_and_the_summary_stays_true(api):
    app = TestApp.live(api, LOADS)
    app.run(loads(**{f"s{n}": 120 for n in range(1200)}))
    diff = ok(app.post("/replay/verdict-diff", content=varied(LOADS, limit=150)))
    assert (len(diff["flips"]), diff["summary"]["flippedSubjects"]) == (1000, 1200)


def test_an_external_version_is_refused_on_either_side(api):
    app = TestApp.live(api, CLAIM)
    app.draft(CLAIM | {"mode": "external"})
    refused(app.post("/replays", versionSelector=2, window={}), 422)
    refused(app.post("/replay/verdict-diff"), 422)
    refused(app.post("/replay/verdict-diff", candidateVersionId=1, baselineVersionId=2), 422)


def test_an_external_app_with_no_draft_is_refused_as_external(api):
    refused(
        TestApp.live(api, CLAIM | {"mode": "external"}).post("/replay/verdict-diff"), 422, "external_mode"
    )


def test_more_history_than_fits_a_request_is_refused_before_it_starts(api, monkeypatch, aws_calls):
    app = TestApp.live(api, CLAIM)
    for _ in range(3):
        app.run({"amount": 1})
    monkeypatch.setattr("decisis.features.trust.history._PER_RUN", 10_000_000)
    aws_calls.clear()
    assert refused(app.post("/replay/verdict-diff", content=CLAIM), 413, "replay_too_large")["details"] == {
        "runs_that_fit": 2
    }
    assert not [call for call in aws_calls if call.service == "s3"]


def test_replay_diff_sweep_and_the_checks_write_nothing(api, stack, aws_calls):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=1, b=120, c=None))
    app.draft(varied(LOADS, limit=150))
    ok(app.expect({"subject_key": "a", "expected_outcome": "passed"}))
    stack.drain()
    aws_calls.clear()
    replay(app, 2)
    ok(app.post("/replay/verdict-diff"))
    ok(app.post("/replay/sweep", param="limit", values=[1, 200]))
    ok(app.get("/acceptance/check"))
    ok(app.post("/acceptance/strength"))
    stack.drain()
    assert {(call.service, call.operation) for call in aws_calls} == {
        ("dynamodb", "GetItem"),
        ("dynamodb", "BatchGetItem"),
        ("dynamodb", "Query"),
        ("s3", "GetObject"),
    }
