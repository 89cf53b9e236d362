"""Changes that reach into every rule: another name, or a file of rows in place of one input."""

from playwright.sync_api import expect

from tests.console.editing import choose, edit, expression, group, part, save
from tests.console.history import finish_backtest, link
from tests.console.test_new_app import MODEL, create, start
from tests.harness.apps import LOADS, TestApp, loads

FEES = {
    "inputs": [{"name": "Total", "value": "total"}],
    "outputs": ["fee"],
    "rows": [["<= params.limit", 1], ["> params.limit", 9]],
}
LOGIC = {
    "let": {"total": "sum(rows.map(r, r.quantity))"},
    "tables": {"fees": FEES},
    "cards": [{"id": "cheap", "require": "fees < 5 && total <= params.limit"}],
}
PRICED = LOADS | {"logic": LOADS["logic"] | LOGIC}


def rename(console, name, to):
    console.button(f"Rename {name}").click()
    expect(console.dialog.get_by_label("Name")).to_have_value(name)
    console.dialog.get_by_label("Name").fill(to)
    console.confirm("Rename")


def test_every_rule_follows_a_new_name(console, api):
    app = TestApp(api, PRICED)
    app.run(loads(A=90, B=110), dry_run=True)
    edit(console, app)
    rename(console, "limit", "Höchste Menge")
    expect(console.field("hochste_menge")).to_have_value("100")
    rename(console, "total", "weight")
    expect(expression(console)).to_have_text("fees < 5 && weight <= params.hochste_menge")
    console.check("edit-renamed")
    part(console, "Tables")
    rename(console, "fees", "tariff")
    expect(console.main).to_contain_text("Table tariff")
    part(console, "Data")
    rename(console, "quantity", "tonnes")
    console.button("Rename tonnes").wait_for()
    part(console, "Cards")
    expect(group(console.page, "Sample")).to_contain_text("1 of 2 pass")
    logic = save(console, app)["logic"]
    assert logic["let"] == {"weight": "sum(rows.map(r, r.tonnes))"}
    assert logic["tables"]["tariff"]["rows"][0] == ["<= params.hochste_menge", 1]


def test_a_rename_that_cannot_be_made_says_why_and_one_that_was_made_is_undone(console, api):
    edit(console, TestApp(api, PRICED))
    rename(console, "total", "fees")
    expect(console.dialog).to_contain_text("The name fees is in use.")
    console.dialog.get_by_label("Name").fill("weight")
    with console.failing("POST", "**/v1/rewrites"):
        console.confirm("Rename")
        expect(console.dialog).to_contain_text("The service is busy.")
    console.confirm("Rename")
    console.button("Rename weight").wait_for()
    console.button("Undo").click()
    expect(console.main).to_contain_text("No unsaved changes")
    console.field("limit").fill("1,2,3")
    rename(console, "total", "weight")
    expect(console.dialog).to_contain_text("Parameter limit is not finished.")


def test_a_renamed_key_is_the_same_key_and_a_changed_one_is_warned_of(console, api):
    app = TestApp.live(api, LOADS)
    app.run(loads(A=90))
    console.stack.drain()
    edit(console, app, "?part=data")
    rename(console, "id", "load")
    console.button("Rename load").wait_for()
    console.check("edit-fields-renamed")
    save(console, app)
    link(console, "Publish draft 2").click()
    finish_backtest(console)
    expect(console.main).to_contain_text("Renames a field of loads")
    expect(console.button("Publish")).to_be_enabled()
    expect(console.main).not_to_contain_text("other keys")
    console.open(f"/apps/{app.id}/edit?part=data")
    console.field("Column of load").fill("quantity")
    save(console, app)
    link(console, "Publish draft 2").click()
    expect(console.main).to_contain_text("other keys")


def take_rows(console, export):
    console.tab("Runs")
    link(console, "Have it decide a file of rows").click()
    console.button("Decide a file of rows").click()
    console.upload("Spreadsheet of data", "export.csv", export)


def test_an_imported_table_decides_a_file(console, api):
    start(console, "?from=rules")
    tariff = "Gewicht (kg);Zone;Preis\nup to 30;Inland;12,90\nover 30;Inland;49,00\nany;EU;89,00\n"
    console.upload("File of rules", "tarif.csv", tariff.encode())
    expect(console.main).to_contain_text("The outputs are taken to be 'Zone', 'Preis'.")
    console.page.get_by_text("If the spreadsheet leaves something open").click()
    console.field("Columns that hold results").fill("Preis")
    console.button("Read it again").click()
    expect(console.page.get_by_role("grid")).to_contain_text("if Zone")
    create(console, api, "tarif")
    export = "Sendung Nr;Brutto;ZONE\nS1;30,0;Inland\nS2;1.030,5;Inland\nS3;2,5;EU\nS4;2,5;Übersee\n"
    take_rows(console, export.encode("cp1252"))
    expect(console.dialog.get_by_label("Zone", exact=True)).to_have_value("zone")
    console.confirm("Use these columns")
    expect(console.dialog).to_contain_text("Choose the column that holds Gewicht (kg).")
    choose(console.dialog, "Gewicht (kg)", "Brutto")
    console.check("edit-to-rows")
    console.confirm("Use these columns")
    part(console, "Cards")
    expect(group(console.page, "Sample")).to_contain_text("3 of 4 pass")
    console.button("Save draft").click()
    expect(console.main).to_contain_text("No unsaved changes")
    console.tab("Runs")
    console.choose_file("export.csv", export.encode("cp1252"))
    expect(console.rows("Verdicts")).to_contain_text(["12.9", "49", "89", "S4Indeterminate"])


def test_an_imported_model_decides_a_file(console, api):
    start(console, "?from=rules")
    console.upload("File of rules", "dishes.dmn", MODEL)
    create(console, api, "dishes")
    take_rows(console, b"Party id,Season\nP1,Winter\nP2,Winter\n")
    console.confirm("Use these columns")
    part(console, "Cards")
    console.button("Dry run with these edits").click()
    expect(console.rows("Verdicts")).to_contain_text(["Stew", "Stew"])
