"""From a file or a template to an app."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.console.editing import choose, group, press
from tests.harness.apps import LOADS, TestApp, ok

EXPORT = """Rechnung Nr;Lieferant;Ansprechpartner;Datum;Betrag
R-1;Müller;Kim;01/02/2027;1.200,50
R-1;Müller;Kim;01/02/2027;30,00
R-2;Schäfer;Jo;03/02/2027;99,90
""".encode("cp1252")

MODEL = b"""<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" name="Dishes" namespace="x">
<decision id="d" name="Dish"><decisionTable>
<input><inputExpression><text>season</text></inputExpression></input>
<output name="Dish"/><rule><inputEntry><text>"Winter"</text></inputEntry>
<outputEntry><text>"Stew"</text></outputEntry></rule></decisionTable></decision></definitions>"""

GATE = {"max_flipped_share": Decimal("0.05"), "days": 90}


def start(console, query=""):
    console.sign_in()
    console.open(f"/new{query}")


def create(console, api, slug):
    console.button("Create app").click()
    console.button("Save draft").wait_for()
    return ok(api.get(f"/v1/apps/{slug}/versions/1"))["content"]


def test_an_export_becomes_a_gated_app_that_decides_it(console, api):
    start(console)
    console.upload("Spreadsheet of data", "Prüfung März.csv", EXPORT)
    expect(console.main).to_contain_text("3 rows make 2 decisions, one for each Rechnung Nr.")
    expect(console.field("Short name")).to_have_value("prufung-marz")
    console.field("Ansprechpartner is personal").check()
    console.field("Use Lieferant").uncheck()
    console.button("Create app").click()
    expect(console.main).to_contain_text("Choose how the column Datum is written.")
    console.check("new-app-data")
    choose(console.page, "How Datum is written", "A date like DD/MM/YYYY")
    console.page.reload()

    content = create(console, api, "prufung-marz")
    assert (content["gate"], content["logic"]["subjects"]["group_by"]) == (GATE, "rechnung_nr")
    assert content["contract"]["reads"][0]["fields"] == {
        "rechnung_nr": {"type": "text", "column": "Rechnung Nr"},
        "ansprechpartner": {"type": "text", "column": "Ansprechpartner", "personal": True},
        "datum": {"type": "date", "column": "Datum", "format": "DD/MM/YYYY"},
        "betrag": {"type": "number", "column": "Betrag", "decimal": ","},
    }

    console.button("Add card").click()
    console.field("Sentence").fill("Small invoices pass.")
    require = group(console.page, "Require")
    press(require, "Condition")
    choose(require, "Value", "Total of")
    choose(require, "Value: of", "Betrag")
    require.get_by_label("Compared with: number").fill("1230.49")
    expect(group(console.page, "On the sample")).to_contain_text("1 of 2 pass")
    console.button("Save draft").click()
    expect(console.toast).to_contain_text("Saved as draft 1")
    ok(api.post("/v1/apps/prufung-marz/versions/1/publish"))


def test_real_invoices_get_the_known_answers_from_chosen_conditions(console, shared):
    start(console)
    day = (shared / "data/online-retail/2010-12-01.csv").read_bytes()
    console.upload("Spreadsheet of data", "retail.csv", day)
    expect(console.main).to_contain_text("3,108 rows make 143 decisions, one for each InvoiceNo.")
    console.button("Create app").click()
    console.button("Add card").click()
    require = group(console.page, "Require")
    press(require, "Test of the lines")
    for _ in range(2):
        press(require, "Condition")
    line, total, buyer = (group(require, name) for name in ("Line condition 1", "Condition 2", "Condition 3"))
    choose(line, "Value", "Quantity")
    choose(line, "Comparison", "is more than")
    line.get_by_label("Compared with: number").fill("0")
    choose(total, "Value", "Total of")
    choose(total, "Value: of", "Quantity")
    choose(total, "Value: of", "A calculation")
    choose(total, "Value: of: second", "UnitPrice")
    total.get_by_label("Compared with: number").fill("500")
    choose(buyer, "Value", "CustomerID")
    choose(buyer, "Comparison", "is not")
    buyer.get_by_label("Compared with: text").fill("17850.0")
    expect(group(console.page, "Sample")).to_contain_text("92 of 143 pass (64.3%) · 38 fail · 13 cannot be")


def test_a_file_that_cannot_be_read_says_why(console):
    start(console)
    console.expect_refusal(422)
    console.upload("Spreadsheet of data", "a.csv", b"id,amount\na,1\nb,2\nTotal,3\n")
    expect(console.main.get_by_role("alert")).to_contain_text("total")
    with console.slow("POST", "**/v1/files/profile", then_fail=503) as held:
        console.upload("Spreadsheet of data", "a.csv", EXPORT)
        held.wait()
        expect(console.button("Reading…")).to_be_visible()
    expect(console.main.get_by_role("alert")).to_contain_text("The service is busy")
    console.check("new-app")


def test_a_model_becomes_an_app(console, api):
    start(console, "?from=rules")
    console.upload("File of rules", "dishes.dmn", MODEL)
    expect(console.page.get_by_role("grid")).to_contain_text("WinterStew")
    console.check("new-app-model")
    assert create(console, api, "dishes")["gate"] == GATE
    run = api.post("/v1/apps/dishes/runs", json={"input": {"season": "Winter"}, "dry_run": True})
    assert ok(run, 201)["outputs"] == {"Dish": "Stew"}


def test_a_spreadsheet_of_rules_is_asked_about_in_the_pages_words(console, api):
    start(console, "?from=rules")
    sheet = b"Weight;Price\nup to 5;1.250\nover 5;2.500\n"
    console.expect_refusal(422)
    console.upload("File of rules", "freight.csv", sheet)
    expect(console.main.get_by_role("alert")).to_contain_text("Choose how its numbers are written.")
    console.page.get_by_text("If the spreadsheet leaves something open").click()
    choose(console.page, "Its numbers are written", "Like 1.200,50")
    console.upload("File of rules", "freight.csv", sheet)
    assert create(console, api, "freight")["logic"]["tables"]["freight"]["rows"] == [
        ["<= 5", 1250],
        ["> 5", 2500],
    ]


@pytest.mark.parametrize(
    ("name", "passing"),
    [("Invoice approval", "2 of 4"), ("Expense claims", "2 of 4"), ("Refund requests", "1 of 3")],
)
def test_a_template_starts_with_a_sample(console, api, name, passing):
    start(console, "?from=template")
    console.page.get_by_role("radio", name=name).check()
    create(console, api, name.lower().replace(" ", "-"))
    expect(group(console.page, "Sample")).to_contain_text(f"{passing} pass")


def test_a_blank_or_taken_name_is_refused_and_what_was_typed_stays(console, api):
    TestApp(api, LOADS, "loads")
    start(console, "?from=template&template=empty")
    console.field("Name").fill("   ")
    console.button("Create app").click()
    expect(console.main.get_by_role("alert")).to_have_text("Give the app a name.")
    console.field("Name").fill("Loads")
    console.expect_refusal(409)
    console.button("Create app").click()
    expect(console.main.get_by_role("alert")).to_contain_text("Another app has the short name loads")
    console.check("new-app-template")
    console.field("Short name").fill("more-loads")
    assert create(console, api, "more-loads") == {"gate": GATE}
