from decimal import Decimal

from tests.harness.apps import LOADS, TestApp, loads, ok, varied


def test_a_check_reports_all_that_publishing_would_say_and_publishes_nothing(api):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=10, b=60, c=70, d=200))
    ok(app.expect({"subject_key": "b", "expected_outcome": "passed"}))
    cards = [*LOADS["logic"]["cards"], {"id": "later"}]
    draft = app.draft(
        varied(LOADS, limit=50, cards=cards, gate={"max_flipped_share": 0.25, "second_person": True})
    )
    check = ok(app.post("/versions/2/check"))
    assert [each["reason"] for each in check["obstacles"]] == ["pending_cards", "second_person_required"]
    assert [each["gate"] for each in check["findings"]] == ["max_flipped_share"]
    assert check["flips"] == [
        {"flipped": 2, "subjects": 4, "max_flipped_share": Decimal("0.25"), "days": None}
    ]
    assert [(each["subject_key"], each["actual"]) for each in check["cases"]["mismatches"]] == [
        ("b", "failed")
    ]
    assert (check["content_hash"], ok(app.get())["version"]) == (draft["content_hash"], 1)


def test_publishing_uses_the_backtest_that_a_check_started(api, stack, monkeypatch):
    monkeypatch.setattr("decisis.features.gate.flipped_share.MAX_RUNS", 0)
    app = TestApp.live(api, LOADS)
    app.run(loads(a=10))
    app.draft(varied(LOADS, limit=50, gate={"max_flipped_share": 0}))
    awaited = ok(app.post("/versions/2/check"))["backtest_id"]
    stack.drain()
    assert ok(app.post("/versions/2/check"))["backtest_id"] is None
    ok(app.post("/versions/2/publish"))
    assert [each["id"] for each in ok(app.get("/backtests"))["data"]] == [awaited]
