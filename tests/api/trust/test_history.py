from itertools import count

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied


def reading(table, **content):
    reads = [{"name": "rates", "kind": "reference_table", "ref": table}]
    cards = [{"id": "known", "require": "rates[0].rate == 1"}]
    return varied(CLAIM, contract={"reads": reads}, cards=cards) | content


def app_with_a_run_on_old_rates(api, **content):
    for name, rate in (("old", 1), ("new", 2)):
        ok(api.post("/v1/reference-data", json={"name": name, "data": [{"rate": rate}]}), 201)
    app = TestApp.live(api, reading("old", **content))
    app.run({"amount": 1})
    return app


def test_diff_and_replay_warn_that_a_changed_source_is_decided_on_the_old_rows(api):
    app = app_with_a_run_on_old_rates(api)
    assert ok(app.post("/replays", versionSelector=1, window={}))["warnings"] == []
    app.draft(reading("new"))
    answers = [app.post("/replay/verdict-diff"), app.post("/replays", versionSelector=2, window={})]
    ok(app.post("/versions/2/publish"))
    answers.append(app.post("/replay/verdict-diff", content=reading("new")))
    for answer, who in zip(answers, ("The candidate", "The version", "The baseline"), strict=True):
        [warning] = ok(answer)["warnings"]
        assert warning.startswith(f"{who} changes the source of the read 'rates'")


def test_the_gate_decides_a_changed_table_on_its_new_rows(api):
    app = app_with_a_run_on_old_rates(api)
    ok(app.expect({"expected_decision": "approve"}))
    app.draft(reading("new", gate={"acceptance": True, "max_flipped_share": 0}))
    scored, flipped = refused(app.post("/versions/2/publish"), 409, "gate_failed")["details"]["findings"]
    assert [each["actual"] for each in scored["mismatches"]] == ["hold"]
    assert flipped["message"].startswith("1 of 1 subjects flip")


def test_work_that_goes_too_slowly_is_refused_with_what_would_fit(api, monkeypatch):
    app = TestApp.live(api, CLAIM)
    for _ in range(4):
        app.run({"amount": 1})
    monkeypatch.setattr("decisis.features.trust.pace.monotonic", count(step=8).__next__)
    refusal = refused(app.post("/replay/verdict-diff", content=CLAIM), 413, "replay_too_large")
    assert refusal["details"] == {"runs_that_fit": 2}
    assert ok(app.post("/replay/verdict-diff", content=CLAIM, lastNRuns=2))["runsCompared"] == 2


def test_verdicts_are_filtered_by_rule_or_status_alone_and_never_by_a_misspelt_rule(api):
    path = f"/v1/runs/{TestApp.live(api, LOADS).run(loads(a=1, b=200))['id']}/verdicts"
    for query, keys in (({"status": "failed"}, ["b"]), ({"rule": "quantity-tolerance"}, ["a", "b"])):
        assert [each["subject_key"] for each in ok(api.get(path, params=query))["verdicts"]] == keys
    refusal = refused(api.get(path, params={"rule": "quantity-tolerence"}), 400, "invalid_query")
    assert "quantity-tolerance" in refusal["message"]


def test_a_sweep_or_strength_that_goes_too_slowly_on_one_run_is_refused(api, monkeypatch):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=40))
    ok(app.expect({"subject_key": "a", "expected_outcome": "passed"}))
    monkeypatch.setattr("decisis.features.trust.pace.monotonic", count(step=10).__next__)
    refused(app.post("/replay/sweep", param="limit", values=[1, 2, 3]), 413, "replay_too_large")
    refused(app.post("/acceptance/strength"), 413, "replay_too_large")


def test_the_diff_warns_when_it_left_older_runs_out(api):
    app = TestApp.live(api, CLAIM)
    for _ in range(2):
        app.run({"amount": 1})
    warnings = [ok(app.post("/replay/verdict-diff", content=CLAIM, lastNRuns=n))["warnings"] for n in (1, 2)]
    assert warnings == [["Only the newest 1 runs were compared. A backtest takes the older ones too."], []]
