"""What a change would have decided, before it is published."""

import csv

import pytest
from playwright.sync_api import expect

from tests.console.history import FREIGHT, LOADS_CSV, app_with_history, finish_backtest, link, panel, visit
from tests.harness.apps import TestApp, ok, varied


@pytest.fixture
def app(api):
    app = app_with_history(api)
    app.draft(varied(FREIGHT, limit=150))
    return app


def flips(console):
    return console.rows("Flips").get_by_role("link")


def test_a_raised_limit_is_shown_in_money_by_segment_and_flip_by_flip(console, app):
    visit(console, app, "diff", "senior_member")
    finish_backtest(console)
    expect(panel(console, "What changes")).to_contain_text("The parameter limit 100 becomes 150")
    impact = panel(console, "Impact")
    expect(impact).to_contain_text("2 of 5 subjects would be decided differently (40%)")
    expect(impact).to_contain_text("260.30 of “amount” moves from hold to approve")
    expect(impact).to_contain_text("“pay” fires for1 to 3")
    expect(impact.get_by_role("figure").get_by_role("listitem")).to_have_text(
        ["approve 150", "hold 4790.30", "approve 3310.30", "hold 2530"]
    )
    expect(console.rows("Segments")).to_have_text(["Birch1 of 250%140.20", "Alder1 of 250%120.10"])
    expect(flips(console)).to_have_text(["c", "b"])
    expect(panel(console, "Cards that moved")).to_contain_text("Fails 3 fewer")
    console.check("impact")

    link(console, "Alder").click()
    expect(flips(console)).to_have_text(["b"])
    with console.page.expect_download() as download:
        console.button("Export CSV").click()
    exported = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["subject_key"] for row in exported] == ["b"]

    link(console, "b").click()
    console.page.reload()
    for side, outcome, limit in (("Version 1", "Failed", 100), ("Draft 2", "Passed", 150)):
        moved = panel(console, side).get_by_role("listitem").first
        expect(moved).to_contain_text(f"A load stays within the limit.{outcome}")
        expect(moved).to_contain_text(f"{limit}")
    expect(panel(console, "Version 1")).to_contain_text("Row 3, amount")
    console.check("impact-flip")
    console.page.keyboard.press("Escape")
    expect(flips(console)).to_have_text(["b"])
    assert len(ok(app.get("/backtests"))["data"]) == 1

    link(console, "b").click()
    app.draft(varied(FREIGHT, limit=110))
    console.page.reload()
    expect(console.dialog).to_contain_text("The draft has changed since this flip was found")


def test_a_comparison_is_in_the_address_and_a_new_run_renews_it(console, app):
    ok(app.post("/versions/2/publish"))
    app.draft(varied(FREIGHT, limit=500))
    visit(console, app, "diff")
    finish_backtest(console)
    expect(flips(console)).to_have_text(["d"])
    console.field("Compare").select_option("1")
    finish_backtest(console)
    console.page.reload()
    expect(flips(console)).to_have_text(["d", "c", "b"])
    console.page.go_back()
    expect(flips(console)).to_have_text(["d"])

    ok(app.run_file(b"id,carrier,amount\nf,Alder,499.000000000000000001\n"), 201)
    console.page.reload()
    finish_backtest(console)
    expect(flips(console)).to_have_text(["f", "d"])
    expect(panel(console, "Impact")).to_contain_text("≈ 899 of “amount” moves")


def test_dry_runs_serve_until_there_is_a_live_one(console, api):
    app = TestApp.live(api, FREIGHT)
    visit(console, app, "diff")
    expect(console.main).to_contain_text("Nothing to compare yet")
    ok(app.run_file(LOADS_CSV, dry_run=True), 201)
    app.draft(varied(FREIGHT, limit=10))
    console.page.reload()
    finish_backtest(console)
    expect(panel(console, "Impact")).to_contain_text("50 of “amount” moves from approve to hold")
    console.field("Runs").select_option("live")
    finish_backtest(console)
    expect(console.main).to_contain_text("No history to decide again")


def test_a_backtest_that_does_not_start_or_is_cancelled_can_be_started_again(console, app):
    with console.failing("POST", "**/backtests"):
        visit(console, app, "diff")
        expect(console.main.get_by_role("alert")).to_contain_text("The service is busy")
    console.button("Try again").click()
    console.button("Cancel").wait_for()
    console.check("impact-waiting")
    console.button("Cancel").click()
    console.button("Start again").click()
    finish_backtest(console)
    with console.slow("POST", "**/backtests") as held:
        console.field("Add up").select_option(label="Nothing")
        held.wait()
        expect(console.main).not_to_contain_text("260.30")
    finish_backtest(console)
    expect(panel(console, "Impact")).to_contain_text("2 move from hold to approve")


def test_single_decisions_that_a_table_prices_move_between_many_decisions(console, api):
    def tariff(rate, small):
        rows = [
            [f"< {small}", "'settle at once, with no survey'", rate],
            ["< 9000000000", "'survey'", 1],
            ["-", "'refer'", 0],
        ]
        table = {
            "hit": "first",
            "inputs": [{"name": "loss", "value": "input.loss"}],
            "outputs": ["route", "rate"],
            "rows": rows,
        }
        outputs = {"amount paid": "input.loss * tariff.rate"}
        return {"logic": {"tables": {"tariff": table}, "decision": "tariff.route", "outputs": outputs}}

    app = TestApp.live(api, tariff(0.5, 1000))
    for loss in (100, 2000, 8_999_999_999.99, 9_000_000_000, None):
        app.run({"loss": loss})
    app.draft(tariff(0.75, 5000))
    visit(console, app, "diff")
    finish_backtest(console)
    expect(panel(console, "What changes")).to_contain_text(
        "Row 1: loss goes from < 1000 to < 5000; rate goes from 0.5"
    )
    impact = panel(console, "Impact")
    expect(impact).to_contain_text("1,500 of “amount paid” moves from survey to settle at once")
    expect(impact).to_contain_text("goes from 9,000,002,049.99 to 9,000,001,574.99: 475 less")
    expect(impact).to_contain_text("hold 1unknown")
    expect(console.main).to_contain_text("“amount paid” gives no number for 1 of 5 subjects")
    expect(console.rows("Flips").last).to_contain_text("Changed: the output amount paid")
    console.check("impact-table")
    flips(console).first.click()
    expect(panel(console, "Version 1")).to_contain_text("tariff: row 2")
    expect(panel(console, "Draft 2")).to_contain_text("tariff: row 1")
