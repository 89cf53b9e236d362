"""An analyst who knows spreadsheets and no code does the whole job: no expression, no JSON and no terminal.

Her policy for fuel cards: a statement stays within a budget, only fuel is bought, no fill is larger than the
vehicle's tank, and a person looks at a statement that lacks a reading of the odometer.
"""

from collections import defaultdict

from playwright.sync_api import expect

from tests.console.fuel_cards import FLEET, TANKS, export, purchases
from tests.console.history import finish_backtest, link, panel

MARCH = purchases(3)
STATEMENTS = defaultdict(list)
for purchase in MARCH:
    STATEMENTS[purchase.statement].append(purchase)


def total(key):
    return sum(each.amount for each in STATEMENTS[key])


def by_the_policy(budget):
    """The statements that are paid, and those that wait for a person."""
    sound = {
        key
        for key, lines in STATEMENTS.items()
        if total(key) <= budget
        and all(each.product != "Shop" and each.litres <= TANKS[each.plate] for each in lines)
    }
    unread = {each.statement for each in MARCH if each.odometer is None}
    return sound - unread, sound & unread


def choose(within, **choices):
    for label, option in choices.items():
        within.get_by_label(label, exact=True).first.select_option(label=option)


def add_card(console, number, sentence, kind):
    console.button("Add card").click()
    card = panel(console, f"Card {number}")
    card.get_by_label("Sentence").fill(sentence)
    card.get_by_role("button", name=kind, exact=True).first.click()
    return card


def drop(within, name, data):
    within.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def make_the_app(console):
    link(console, "Data").click()
    console.button("New table").click()
    drop(console.dialog, "Fleet list.csv", FLEET)
    expect(console.dialog).to_contain_text("If that is wrong, choose its alphabet")
    console.confirm("Save")
    expect(console.toast).to_contain_text("Fleet list has 6 rows")

    link(console, "Apps").click()
    link(console, "New app").first.click()
    console.page.get_by_role("heading", name="New app").wait_for()
    drop(console.main, "March.csv", export(MARCH))
    expect(console.main).to_contain_text(f"{len(MARCH)} rows make 40 decisions")
    console.field("Name").fill("Fuel cards")
    console.button("Create app").click()
    console.button("Data").click()
    console.button("Read more data").click()
    expect(console.field("Which one")).to_contain_text("Fleet list")
    console.confirm("Add")
    console.button("Results").click()
    console.button("Add act").click()
    panel(console, "Act 1").get_by_label("Name").fill("pay")


def write_the_policy(console):
    console.button("Cards").click()
    card = add_card(console, 1, "A statement stays within the budget.", "Condition")
    choose(card, **{"Value": "Total of", "Value: of": "Gross amount €"})
    console.field("Compared with: number").fill("600")
    console.button("Make it a parameter").click()
    console.dialog.get_by_label("Name").fill("budget")
    console.confirm("Add")
    expect(card).to_contain_text(f"{sum(total(key) <= 600 for key in STATEMENTS)} of 40 pass")

    card = add_card(console, 2, "Only fuel is bought.", "Test of the lines")
    choose(card, Value="Product", Comparison="is one of")
    console.field("Compared with: values").fill("Diesel, AdBlue")
    console.button("Make it 2 values").click()

    card = add_card(console, 3, "No fill is larger than the tank.", "Test of the lines")
    choose(card, **{"Value": "Litres", "Compared with": "Tank (l) in fleet_list"})

    card = add_card(console, 4, "The odometer was read.", "Test of the lines")
    choose(
        card,
        **{"Value": "Odometer (km)", "Comparison": "is filled in", "If it does not hold": "Ask a person"},
    )
    expect(panel(console, "Sample")).to_contain_text(f"{len(by_the_policy(600)[0])} of 40 pass")
    console.button("Save draft").click()
    expect(console.toast).to_contain_text("Saved as draft 1")


def go_live(console):
    link(console, "Publish draft 1").click()
    expect(console.main).to_contain_text("A new upload of “Fleet list” will decide at once")
    console.button("Publish").click()
    expect(console.toast).to_contain_text("Version 1 is published")
    console.tab("Runs")
    console.button("Live run").click()
    drop(console.main, "March.csv", export(MARCH))
    console.confirm("Decide for real")
    expect(console.main).to_contain_text(f"Automatic{len(by_the_policy(600)[0])}")
    console.stack.drain()


def raise_the_budget(console):
    link(console, "Fuel cards").click()
    console.tab("Sweep")
    console.button("Sweep").click()
    finish_backtest(console)
    link(console, "Use this value: 800").click()
    expect(console.field("budget")).to_have_value("800")
    console.button("Save draft").click()
    expect(console.toast).to_contain_text("Saved as draft 2")
    console.tab("Impact")
    finish_backtest(console)
    newly_paid = by_the_policy(800)[0] - by_the_policy(600)[0]
    money = f"{sum(map(total, newly_paid)):,}"
    expect(panel(console, "Impact")).to_contain_text(
        f"{money} of “Total of Gross amount €” moves from hold to approve, in {len(newly_paid)} subjects"
    )
    expect(console.rows("Flips").first).to_contain_text(max(newly_paid, key=total))

    link(console, "Publish draft 2").click()
    expect(panel(console, "Gate")).to_contain_text("Stops this draft")
    console.field("Reason to publish anyway").fill("Diesel is dearer.")
    console.button("Override and publish").click()
    expect(console.toast).to_contain_text("Version 2 is published")


def account_for_a_payment(console, analyst):
    [held] = by_the_policy(600)[1]
    console.page.get_by_role("link", name="Reviews").click()
    console.field("Passed").check()
    console.field("Note (optional)").fill("The driver phoned it in.")
    console.button("Resolve").click()
    expect(console.toast).to_contain_text(f"{held} is resolved")
    console.stack.drain()

    console.page.get_by_role("searchbox").first.fill(held)
    console.page.keyboard.press("Enter")
    link(console, held).click()
    # Three rows of title and one of headings stand above the first purchase.
    row = 5 + next(at for at, each in enumerate(MARCH) if each.statement == held and each.odometer is None)
    for fact in (
        "pay has fired",
        f"Version 1, published by {analyst}",
        f"the total of gross amount is {total(held).normalize():f}; budget is 600",
        f"Row {row}, ",
        "The driver phoned it in.",
    ):
        expect(console.main).to_contain_text(fact)
    expect(console.rows("Rows of the subject")).to_have_count(len(STATEMENTS[held]))


def test_from_a_raw_export_to_a_gated_app_a_change_and_an_account_of_one_decision(console):
    analyst = console.sign_in()
    make_the_app(console)
    write_the_policy(console)
    go_live(console)
    raise_the_budget(console)
    account_for_a_payment(console, analyst)
