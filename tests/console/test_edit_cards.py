"""Cards are built without code, and counted on a sample."""

from copy import deepcopy

import pytest
from playwright.sync_api import expect

from tests.console.editing import add_named, choose, edit, expression, group, part, press, problems, save
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, varied

FIELDS = {"invoice": "text", "vendor": "text", "kind": "text", "units": "number", "price": "number"}
INVOICES = {
    "contract": {"reads": [{"name": "lines", "kind": "input", "fields": FIELDS | {"due": "date"}}]},
    "logic": {"subjects": {"from": "lines", "group_by": "invoice"}},
}
LINES = """invoice,vendor,kind,units,price,due
1,Alder,goods,10,5,2027-01-31
1,Alder,freight,1,30,2027-01-31
2,Birch,goods,100,12.5,2027-03-01
3,Cedar,goods,-1,40,2027-02-10
"""


@pytest.fixture
def invoices(api):
    app = TestApp(api, INVOICES)
    ok(app.run_file(LINES, dry_run=True, file_name="march.csv"), 201)
    return app


@pytest.fixture
def app(api):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=50, b=120, c=140, d=400))
    return app


def counts(console, card=1):
    return group(group(console.page, f"Card {card}"), "On the sample")


def new_card(console, sentence):
    console.button("Add card").click()
    expect(console.field("Sentence")).to_be_focused()
    console.page.keyboard.type(sentence)
    return group(console.page, "Require")


def test_a_total_is_compared_with_a_parameter_and_counted_as_it_changes(console, invoices):
    edit(console, invoices)
    require = new_card(console, "The goods stay within the limit.")
    press(require, "Condition")
    choose(require, "Value", "Total of")
    choose(require, "Value: of", "units")
    choose(require, "Value: of", "A calculation")
    choose(require, "Value: of: second", "price")
    require.get_by_label("Compared with: number").fill("60")
    expect(counts(console)).to_contain_text("1 of 3 pass")

    press(require, "Only some lines")
    only = group(require, "Filter 1")
    choose(only, "Value", "kind")
    only.get_by_label("Compared with: text").fill("goods")
    expect(counts(console)).to_contain_text("2 of 3 pass")
    expect(counts(console)).to_contain_text("For example, “2” fails:")
    add_named(console, "Make it a parameter", "Goods limit")
    written = "sum(rows.filter(r, r.kind == 'goods').map(r, r.units * r.price)) <= params.goods_limit"
    expect(expression(console)).to_have_text(written)
    console.check("edit-cards")

    console.field("goods_limit").fill("1250.000")
    expect(counts(console)).to_contain_text("3 of 3 pass")
    logic = save(console, invoices)["logic"]
    sentence = "The goods stay within the limit."
    assert logic["cards"] == [{"id": "goods-stay-within-limit", "sentence": sentence, "require": written}]
    assert logic["params"] == {"goods_limit": 1250}


def test_lines_lists_dates_and_groups_are_chosen(console, invoices):
    edit(console, invoices)
    require = new_card(console, "Plausible")
    press(require, "Test of the lines")
    line = group(require, "Line condition 1")
    choose(line, "Value", "units")
    choose(line, "Comparison", "is more than")
    line.get_by_label("Compared with: number").fill("0")
    require.get_by_role("button", name="Group").last.click()
    first, second = (group(require, f"Inner condition {number}") for number in (1, 2))
    choose(first, "Value", "vendor")
    choose(first, "Comparison", "is one of")
    first.get_by_label("Compared with: values").fill("Alder\nO'Neil\n")
    choose(second, "Value", "due")
    choose(second, "Comparison", "is before")
    expect(problems(console)).to_contain_text("Card 1 Choose the date.")
    second.get_by_label("Compared with: date").fill("2027-02-15")
    expect(expression(console)).to_have_text(
        r"rows.all(r, r.units > 0) && (row.vendor in ['Alder', 'O\'Neil'] || row.due < date('2027-02-15'))"
    )
    expect(counts(console)).to_contain_text("1 of 3 pass")
    console.check("edit-groups")


def test_a_table_is_read_and_looked_up(console, api, invoices):
    caps = "Vendor,Cap (EUR)\nAlder,100\nBirch,10\n"
    ok(
        api.post("/v1/reference-data?name=Vendor caps", content=caps, headers={"content-type": "text/csv"}),
        201,
    )
    edit(console, invoices, "?part=data")
    console.button("Read more data").click()
    console.field("Which one").select_option("Vendor caps")
    console.confirm("Add")
    expect(console.field("By the column")).to_have_value("vendor")
    console.check("edit-data")

    part(console, "Cards")
    require = new_card(console, "Within the cap")
    press(require, "Condition")
    choose(require, "Value", "Highest of")
    choose(require, "Value: of", "price")
    choose(require, "Compared with", "Cap (EUR) in vendor_caps")
    expect(expression(console)).to_have_text("max(rows.map(r, r.price)) <= vendor_caps[row.vendor].cap_eur")
    expect(counts(console)).to_contain_text("1 of 3 pass (33.3%) · 1 fails · 1 cannot be decided")


def test_a_typed_expression_is_completed_and_shown_in_the_builder(console, app):
    edit(console, app)
    require = group(console.page, "Require")
    expression(console).fill("")
    console.page.keyboard.type("row.q")
    console.page.get_by_role("option", name="quantity").filter(has_text="number").click()
    console.page.keyboard.type(" > 130.50")
    expect(require.get_by_label("Compared with: number")).to_have_value("130.50")
    expect(require.get_by_label("Comparison")).to_have_value(">")
    expression(console).fill("row.quantity > 9 ? true : false")
    expect(require).to_contain_text("it stays text")
    expect(counts(console)).to_contain_text("4 of 4 pass")


def test_a_mistake_is_marked_at_its_place_and_not_saved(console, app):
    edit(console, app)
    expression(console).fill("'😀' != '' and true")
    expect(console.page.locator(".cm-lintRange-error")).to_have_text("and")
    expect(group(console.page, "Require")).to_contain_text("Write && for 'and'.")
    console.check("edit-mistake")
    part(console, "Safeguards")
    console.button("Save draft").click()
    expect(expression(console)).to_be_focused()
    console.page.keyboard.type("&&")
    expect(expression(console)).to_have_text("'😀' != '' && true")
    assert ok(app.get("/logic"))["draft"] is None


def test_what_would_leave_every_subject_undecided_is_an_error(console, app):
    edit(console, app)
    console.field("Type of limit").select_option("Text")
    expect(group(console.page, "Require")).to_contain_text("is a number and params.limit is a text")
    console.field("Type of limit").select_option("Number")
    expression(console).fill("row.quantity")
    expect(group(console.page, "Require")).to_contain_text("row.quantity is a number, not a condition")
    console.button("Save draft").click()
    expect(expression(console)).to_be_focused()
    assert ok(app.get("/logic"))["draft"] is None


def test_a_mistyped_column_is_marked_against_the_sample_file(console, api):
    undeclared = deepcopy(LOADS)
    del undeclared["contract"]["reads"][0]["fields"]
    edit(console, TestApp(api, undeclared))
    console.upload("Sample file", "loads.csv", b"id,quantity\na,1\n")
    expression(console).fill("row.quantty < 5")
    expect(group(console.page, "Require")).to_contain_text("no column 'quantty'. Did you mean 'quantity'?")
    expect(console.page.locator(".cm-lintRange-warning")).to_have_text("quantty")


def test_a_dry_run_of_a_file_decides_with_the_unsaved_edits(console, app):
    edit(console, app)
    console.field("limit").fill("150")
    console.upload("Sample file", "loads.csv", "id;quantity\r\nb;120,5\r\nç;151\r\n".encode("utf-8-sig"))
    expect(counts(console)).to_contain_text("1 of 2 pass")
    console.button("Dry run with these edits").click()
    console.page.wait_for_url("**/#/runs/*")
    [run] = ok(app.get("/runs", dry_run=True))["runs"]
    assert (run["summary"]["passed"], run["other_content"], run["file_name"]) == (1, True, "loads.csv")
    console.page.go_back()
    expect(console.field("limit")).to_have_value("150")


def test_a_dry_run_of_values_decides_with_the_unsaved_edits(console, api):
    app = TestApp(api, CLAIM)
    edit(console, app, "?param=limit&value=150.5")
    expect(console.field("limit")).to_have_value("150.5")
    console.button("Dry run with these edits").click()
    console.field("Amount").fill("150.25")
    console.confirm("Decide")
    console.page.wait_for_url("**/#/runs/*")
    assert ok(app.get("/runs"))["runs"][0]["outcome"] == "passed"


def test_late_counts_say_that_they_are_old_and_a_failure_can_be_retried(console, app):
    edit(console, app)
    expect(counts(console)).to_contain_text("1 of 4 pass")
    with console.slow("POST", "**/preview", then_fail=503) as held:
        console.field("limit").fill("150")
        held.wait()
        expect(counts(console)).to_contain_text("before your last change")
    press(group(console.page, "Sample"), "Try again")
    expect(counts(console)).to_contain_text("3 of 4 pass (75%) · 1 fails")


def test_cards_are_moved_removed_and_brought_back(console, api):
    cards = [{"id": name, "require": "row.quantity > 0"} for name in "abc"]
    app = TestApp(api, varied(LOADS, cards=cards))
    edit(console, app, "?card=c")
    console.button("Move up").click()
    console.button("Edit card 1").click()
    console.button("Remove card").click()
    console.button("Remove card").click()
    console.button("Undo").click()
    assert [card["id"] for card in save(console, app)["logic"]["cards"]] == ["c", "b"]
