"""Decision tables as a grid."""

from copy import deepcopy
from decimal import Decimal

from playwright.sync_api import expect

from tests.console.editing import choose, edit, group, part, paste, problems, save
from tests.harness.apps import LOADS, TestApp, loads


def with_table(rows, **keys):
    content = deepcopy(LOADS)
    inputs = [{"name": "Quantity", "value": "row.quantity"}, {"name": "Id", "value": "row.id"}]
    content["logic"]["tables"] = {"fees": {"inputs": inputs, "outputs": ["fee"], "rows": rows, **keys}}
    content["logic"]["outputs"] = {"fee": "fees"}
    return content


def row(console, number):
    return console.page.get_by_role("grid").locator(f'[aria-rowindex="{number + 1}"]')


def cell(console, number, column):
    return row(console, number).get_by_role("gridcell").nth(column)


def rows(console, app):
    return save(console, app)["logic"]["tables"]["fees"]["rows"]


def test_a_pasted_table_finds_its_fields_and_shows_its_gaps_and_overlaps(console, api):
    app = TestApp(api, LOADS)
    app.run(loads(a=50, b=120, c=140, d=400), dry_run=True)
    edit(console, app, "?part=tables")
    console.button("Add table").click()
    console.field("Name").fill("fees")
    console.field("Paste its cells").fill(
        "Quantity\tTeam\nup to 100\tYard\n100 to 200\tOffice\nover 300\tCFO\n"
    )
    console.check("edit-new-table")
    console.confirm("Add")
    expect(row(console, 1)).to_contain_text("Overlaps row 2")
    expect(console.main).to_contain_text("A gap: no row matches where Quantity is")
    console.check("edit-table")

    cell(console, 2, 0).click()
    console.page.keyboard.type("over 100 and up to 300\n")
    expect(row(console, 2)).to_have_text("2> 100 and <= 300Office2 in the sample")
    expect(console.main).not_to_contain_text("A gap")
    part(console, "Results")
    choose(
        group(console.page, "Or take the decision of a subject that passed from"), "Value", "Team from fees"
    )
    assert rows(console, app) == [["<= 100", "'Yard'"], ["(100..300]", "'Office'"], ["> 300", "'CFO'"]]


def test_a_paste_fills_and_adds_rows_and_each_unclear_cell_is_marked(console, api):
    app = TestApp(api, with_table([["-", "-", 1]], hit="first"))
    edit(console, app, "?part=tables")
    cell(console, 1, 0).click()
    paste(console, "Quantity\tId\tfee\r\nunder 5\t007, 8\t1.250\r\nabout 9\t\t2\r\n")
    console.button("Like 1.200,50").click()
    expect(cell(console, 1, 2)).to_have_text("1250")
    expect(problems(console)).to_contain_text(
        "Table fees, row 2 The cell holds 'about 9', but its column holds numbers"
    )
    console.page.reload()
    console.button("Save draft").click()
    expect(console.page.get_by_role("grid")).to_be_focused()
    expect(cell(console, 2, 0)).to_have_text("about 9")
    console.page.keyboard.press("Delete")

    console.page.keyboard.press("End")
    paste(console, "1\t2")
    expect(console.toast).to_contain_text("Nothing was pasted: you copied 2 columns")
    console.page.keyboard.type("99")
    console.page.keyboard.press("Escape")
    assert rows(console, app) == [["< 5", "'007', '8'", 1250], ["-", "-", 2]]


def test_cells_that_are_copied_and_pasted_mean_the_same(console, api):
    given = [
        ["[1..5]", "'IT', 'R&D'", Decimal("0.5")],
        ["(5..9.5)", "not('IT', 'any')", -3],
        [">= params.limit", "'Smith, J', 'up to 5', 'A or B', '12'", "row.quantity * 2"],
        ["!= 7", "'Not verified'", None],
        ["[-5..-1]", "'O\\'Neil'", 0],
    ]
    app = TestApp(
        api, with_table([[0.5 if each == Decimal("0.5") else each for each in cells] for cells in given])
    )
    edit(console, app, "?part=tables")
    console.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cell(console, 1, 0).click()
    for keys in ("Control+a", "Control+c", "Delete"):
        console.page.keyboard.press(keys)
    expect(cell(console, 1, 0)).to_have_text("any")
    console.page.keyboard.press("Control+v")
    expect(cell(console, 1, 0)).to_have_text("1 to 5")
    assert rows(console, app) == given


def test_columns_rows_and_a_default_are_added(console, api):
    app = TestApp(api, with_table([["< 5", "-", 1], [">= 9", "-", 2]]))
    edit(console, app, "?part=tables")
    console.button("Remove column Id").click()
    console.button("Add a row for it").click()
    console.page.keyboard.press("ArrowRight")
    console.page.keyboard.type("1.5\n")
    console.button("Move row up").click()
    console.field("If no row matches, give a default").check()
    console.field("Default of fee").fill("0")
    table = save(console, app)["logic"]["tables"]["fees"]
    assert (table["rows"][0], table["rows"][1][1], table["default"]) == (["< 5", 1], Decimal("1.5"), [0])
    assert 5 <= table["rows"][1][0] < 9


def test_a_table_of_10000_rows_draws_only_what_is_in_sight(console, api):
    app = TestApp(api, with_table([["-", f"'L{number}'", number] for number in range(10_000)], default=0))
    edit(console, app, "?part=tables")
    cell(console, 1, 0).click()
    console.page.keyboard.press("Control+End")
    expect(cell(console, 10_000, 2)).to_be_in_viewport()
    assert console.page.get_by_role("row").count() < 40
    console.field("Find rows of fees").fill("L4711")
    expect(console.main).to_contain_text("1 of 10,000 rows")
    cell(console, 1, 2).dblclick()
    console.field("fee, row 4712").fill("7")
    assert rows(console, app)[4711] == ["-", "'L4711'", 7]


def test_codes_that_came_as_numbers_are_read_again_as_texts(console, api):
    app = TestApp(api, with_table([["-", 4711, 1], ["-", "10, 20", 2]], default=0))
    edit(console, app, "?part=tables")
    expect(console.main).to_contain_text("The column Id holds numbers but tests texts")
    console.button("Read its cells as texts").click()
    assert rows(console, app) == [["-", "'4711'", 1], ["-", "'10', '20'", 2]]
