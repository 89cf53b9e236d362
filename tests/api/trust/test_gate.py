from tests.harness.apps import LOADS, TestApp, loads, ok, refused, varied

PASSES = {"subject_key": "a", "expected_outcome": "passed"}


def test_a_draft_cannot_escape_the_gate_by_dropping_it(api, owner):
    app = TestApp.live(api, LOADS | {"gate": {"max_flipped_share": 0.25}})
    app.run(loads(a=10, b=60, c=70, d=200))
    app.draft(varied(LOADS, limit=50))
    [finding] = refused(app.post("/versions/2/publish"), 409, "gate_failed")["details"]["findings"]
    assert [flip["subjectKey"] for flip in finding["flips"]] == ["b", "c"]
    assert app.publish(varied(LOADS, limit=65))["status"] == "published"


def test_only_an_owner_passes_a_failed_gate_and_the_reason_is_kept(api, owner):
    app = TestApp(api, LOADS | {"gate": {"acceptance": True}})
    refused(app.post("/versions/1/publish", override_reason="Trust me."), 403, "owner_required")
    refused(owner.post(f"{app.path}/versions/1/publish"), 409, "gate_failed")
    ok(owner.post(f"{app.path}/versions/1/publish", json={"override_reason": "No history yet."}))
    assert ok(app.get("/versions/1"))["override_reason"] == "No history yet."


def test_the_gate_scores_the_draft_and_not_the_run(api):
    gated = LOADS | {"gate": {"acceptance": True}}
    app = TestApp(api, gated)
    ok(app.expect(PASSES, PASSES | {"subject_key": "b"}))
    app.run(loads(a=50), dry_run=True)
    assert "cannot be scored" in refused(app.post("/versions/1/publish"), 409, "gate_failed")["message"]
    app.run(loads(b=5), dry_run=True)
    app.draft(varied(gated, limit=10))
    [finding] = refused(app.post("/versions/1/publish"), 409, "gate_failed")["details"]["findings"]
    assert [(each["subject_key"], each["actual"]) for each in finding["mismatches"]] == [("a", "failed")]
    assert app.publish(gated)["status"] == "published"


def test_a_sweep_draws_the_curve_of_a_threshold_over_history(api):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=40, b=120))
    ok(app.expect(PASSES))
    swept = ok(app.post("/replay/sweep", param="limit", steps=4, to=150, **{"from": 0}))
    points = [
        (point["value"], point["passed"], point["flips"], point["acceptance_score"])
        for point in swept["points"]
    ]
    assert points == [(0, 0, 1, 0), (50, 1, 0, 1), (100, 1, 0, 1), (150, 2, 1, 1)]
    assert swept["stable_range"] == {"from": 50, "to": 100}


def test_strength_names_a_subject_that_would_catch_what_the_set_misses(api):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=40, b=120))
    ok(app.expect(PASSES))
    assert '"subject_key":"b"' in app.post("/acceptance/strength").text
