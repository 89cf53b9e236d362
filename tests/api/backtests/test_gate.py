import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied

NO_FLIPS = {"gate": {"max_flipped_share": 0}}
GATE = "decisis.features.gate.flipped_share"


@pytest.fixture(params=["in the request", "by a backtest"])
def publish(request, stack, monkeypatch):
    """Publishes a draft on one of the gate's two paths, waiting as the command line does."""
    by_backtest = request.param == "by a backtest"
    if by_backtest:
        monkeypatch.setattr(f"{GATE}.MAX_RUNS", 0)

    def publish(app, content):
        path = f"/versions/{app.draft(content)['version']}/publish"
        if by_backtest:
            refused(app.post(path), 409, "backtest_pending")
            stack.drain()
        return app.post(path)

    return publish


@pytest.fixture
def few_runs(monkeypatch):
    """The gate's fifty runs are three."""
    monkeypatch.setattr(f"{GATE}.DEFAULT_RUNS", 3)


def findings(answer):
    return refused(answer, 409, "gate_failed")["details"]["findings"]


def claims(api, *amounts):
    app = TestApp.live(api, CLAIM)
    for amount in amounts:
        app.run({"amount": amount})
    return app


def test_a_draft_that_pays_the_failed_does_not_pass(api, publish):
    app = TestApp.live(api, LOADS | NO_FLIPS)
    runs = [app.run(loads(a=1, b=200))["id"] for _ in range(2)]
    [finding] = findings(publish(app, varied(LOADS, acts=[{"name": "bill", "outcome": "failed"}])))
    assert finding["message"].startswith("4 of 4 subjects flip")
    assert finding["flips"][0] == {
        "runId": runs[1],
        "subjectKey": "a",
        "from": "passed",
        "to": "passed",
        "fromDecision": "approve",
        "toDecision": "approve",
        "changed": ["acts"],
    }


def test_a_new_output_passes_with_a_warning(api, publish):
    content = varied(CLAIM, **NO_FLIPS)
    content["logic"]["outputs"]["fee"] = "1"
    assert ok(publish(claims(api, 1), content))["warnings"] == [
        "The candidate adds the output 'fee'. That alone is no flip."
    ]


def test_days_cover_every_run_of_those_days_or_the_last_runs_if_those_are_more(
    api, publish, few_runs, travel
):
    app = claims(api, 150)
    travel(100 * 86_400)
    for amount in (160, 1, 2, 3):
        app.run({"amount": amount})

    def flips(days):
        [finding] = findings(
            publish(app, varied(CLAIM, limit=200, gate={"max_flipped_share": 0, "days": days}))
        )
        return finding["message"][:6]

    assert (flips(90), flips(365)) == ("1 of 4", "2 of 5")
    travel(100 * 86_400)
    [finding] = findings(publish(app, varied(CLAIM, limit=2, gate={"max_flipped_share": 0, "days": 1})))
    assert finding["message"].startswith("1 of 3")


def test_a_gate_without_days_keeps_its_last_runs_and_warns_of_the_others(api, publish, few_runs):
    [warning] = ok(publish(claims(api, 150, 1, 2, 3), varied(CLAIM, limit=200, **NO_FLIPS)))["warnings"]
    assert "left older history out" in warning


def test_a_draft_cannot_thin_out_its_flips_with_more_days(api, publish, few_runs):
    app = claims(api, *[1] * 6, 150)
    ok(publish(app, varied(CLAIM, gate={"max_flipped_share": 0.2})))
    [finding] = findings(publish(app, varied(CLAIM, limit=200, gate={"max_flipped_share": 0.2, "days": 90})))
    assert finding["message"].startswith("1 of 3")


def test_a_changed_table_is_compared_on_its_new_rows(api, publish):
    def capped(table):
        reads = [{"name": "caps", "kind": "reference_table", "ref": table, "version": 1}]
        cards = [{"id": "cap", "require": "input.amount <= caps[0].cap"}]
        return varied(CLAIM, contract={"reads": reads}, cards=cards, **NO_FLIPS)

    for name, cap in (("old", 100), ("same", 101), ("high", 10_000)):
        ok(api.post("/v1/reference-data", json={"name": name, "data": [{"cap": cap}]}), 201)
    app = TestApp.live(api, capped("old"))
    app.run({"amount": 150})
    assert findings(publish(app, capped("high")))[0]["message"].startswith("1 of 1")
    assert ok(publish(app, capped("same")))["status"] == "published"


def test_history_that_the_draft_cannot_decide_fails_the_gate(api, publish):
    strict = varied(CLAIM, input_contract={"required": ["currency"]}, gate={"max_flipped_share": 1})
    [finding] = findings(publish(claims(api, 1), strict))
    assert finding["message"].startswith("The candidate could not decide run")


def test_an_external_draft_cannot_be_compared(api):
    app = claims(api, 1)
    app.draft(CLAIM | NO_FLIPS | {"mode": "external"})
    assert "External" in findings(app.post("/versions/2/publish"))[0]["message"]


@pytest.fixture
def waiting(api, monkeypatch):
    """An app whose draft flips amounts from 101 to 200, and whose two runs are too many for a request."""
    monkeypatch.setattr(f"{GATE}.MAX_RUNS", 1)
    app = claims(api, 1, 2)
    app.draft(varied(CLAIM, limit=200, **NO_FLIPS))
    return app


def pending(app):
    return refused(app.post("/versions/2/publish"), 409, "backtest_pending")["details"]["backtest_id"]


def test_publishing_again_waits_for_the_same_backtest_and_then_uses_it(waiting, stack):
    assert pending(waiting) == pending(waiting) == ok(waiting.get("/backtests"))["data"][0]["id"]
    stack.drain()
    assert ok(waiting.post("/versions/2/publish"))["status"] == "published"


def test_a_backtest_of_an_earlier_draft_opens_no_gate(waiting, stack):
    first = pending(waiting)
    stack.drain()
    waiting.draft(varied(CLAIM, limit=1, **NO_FLIPS))
    assert pending(waiting) != first


@pytest.mark.parametrize("later", [[150], [150, 3]])
def test_runs_that_came_after_the_backtest_count_too(waiting, stack, later):
    first = pending(waiting)
    stack.drain()
    for amount in later:
        waiting.run({"amount": amount})
    if len(later) > 1:
        assert pending(waiting) != first
        stack.drain()
    assert findings(waiting.post("/versions/2/publish"))[0]["message"].startswith(f"1 of {2 + len(later)} ")


def test_a_cancelled_backtest_is_started_anew(waiting):
    first = pending(waiting)
    ok(waiting.post(f"/backtests/{first}/cancel"))
    assert pending(waiting) != first


def test_an_owner_who_overrides_does_not_wait(waiting, owner):
    ok(owner.post(f"{waiting.path}/versions/2/publish", json={"override_reason": "The rates changed today."}))
    assert ok(waiting.get("/versions/2"))["override_reason"] == "The rates changed today."
    assert ok(waiting.get("/backtests"))["data"] == []


def test_runs_too_large_for_a_request_go_to_a_backtest_instead_of_failing_the_gate(api, stack, monkeypatch):
    monkeypatch.setattr("decisis.features.trust.history._BUDGET", 1)
    app = claims(api, 1)
    app.draft(varied(CLAIM, limit=200, **NO_FLIPS))
    pending(app)
    stack.drain()
    ok(app.post("/versions/2/publish"))
