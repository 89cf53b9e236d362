"""Looking for the value of a limit."""

from playwright.sync_api import expect

from tests.console.history import FREIGHT, LOADS_CSV, app_with_history, finish_backtest, link, visit
from tests.harness.apps import TestApp, ok, varied


def column(console, number):
    return console.rows("Sweep").locator(f"td:nth-child({number})")


def test_shares_by_card_stay_on_leaving_and_a_value_goes_into_the_editor(console, api):
    app = app_with_history(api)
    ok(app.expect({"subject_key": "c", "expected_outcome": "failed"}))
    visit(console, app, "sweep")
    expect(console.field("Step")).to_have_value("20")
    console.field("Step").fill("62.5")
    console.button("Sweep").click()
    finish_backtest(console)
    expect(column(console, 1)).to_have_text(["0", "62.5", "100", "125", "187.5", "200"])
    expect(console.page.get_by_role("columnheader").nth(2)).to_contain_text("A load stays within the limit.")
    expect(console.rows("Sweep").nth(4).get_by_role("cell")).to_contain_text(
        ["187.5", "60% (3)", "80% (4)", "40% (2)", "310.30", "0%"]
    )
    expect(console.page.get_by_role("img", name="Shares for each value of limit")).to_be_visible()
    console.check("sweep")

    console.tab("Versions")
    console.tab("Sweep")
    expect(column(console, 1)).to_have_count(6)
    expect(console.field("Step")).to_have_value("62.5")
    assert len(ok(app.get("/backtests"))["data"]) == 1
    console.page.get_by_role("link", name="Use this value").nth(3).click()
    expect(console.field("limit")).to_have_value("187.5")


def test_a_range_that_cannot_be_swept_stays_with_its_reason(console, api):
    app = app_with_history(api)
    visit(console, app, "sweep", "senior_member")
    console.field("To").fill("1,200")
    console.button("Sweep").click()
    expect(console.main.get_by_role("alert")).to_contain_text("To: write a number")
    console.page.reload()
    expect(console.field("To")).to_have_value("1,200")
    console.field("To").fill("12000")
    console.button("Sweep").click()
    expect(console.main.get_by_role("alert")).to_contain_text("Take a step of 200 or more")
    console.field("Step").fill("6000")
    with console.slow("POST", "**/backtests", then_fail=503) as held:
        console.button("Sweep").click()
        held.wait()
    console.button("Try again").click()
    finish_backtest(console)
    expect(column(console, 1)).to_have_text(["0", "100", "6,000", "12,000"])
    expect(link(console, "Use this value")).to_have_count(0)


def test_a_first_draft_is_swept_over_its_dry_runs(console, api):
    app = TestApp(api, varied(FREIGHT, limit=333))
    ok(app.run_file(LOADS_CSV, dry_run=True), 201)
    visit(console, app, "sweep")
    console.button("Sweep").click()
    finish_backtest(console)
    expect(column(console, 1)).to_have_text(["0", "100", "200", "300", "333", "400", "500", "600", "700"])
    expect(console.main).to_contain_text("Nothing flips between the values 200 and 333")
