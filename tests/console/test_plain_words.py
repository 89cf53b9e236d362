"""What the server says of rules and files reaches an analyst in her words."""

from playwright.sync_api import expect

from tests.console.history import finish_backtest, link
from tests.harness.apps import TestApp, ok

LONG = "sum(rows.filter(r, r.kind_of_part == 'compressor' && r.net_price > 0).map(r, r.net_price * {}))"
KIND = {"type": "text", "column": "Part kind"}
FIELDS = {"id": "text", "kind_of_part": KIND, "net_price": "number", "bought": "date"}
RULES = [
    f"{LONG.format(2)} < {LONG.format(3)}",
    "size(distinct(rows.map(r, r.kind_of_part))) == 1",
    "round(row.net_price / 3, 2) > 1",
    "row.net_price / (size(rows) - 1) > 1",
    "row.bought < date('2027-01-01')",
]


def test_a_verdict_is_explained_without_expressions(console, api):
    app = TestApp(
        api,
        {
            "contract": {"reads": [{"name": "lines", "kind": "input", "fields": FIELDS}]},
            "logic": {
                "subjects": {"from": "lines", "group_by": "id"},
                "cards": [
                    {"id": f"c{at}", "sentence": f"Rule {at} holds.", "require": rule}
                    for at, rule in enumerate(RULES)
                ],
            },
        },
    )
    console.sign_in()
    console.open(f"/apps/{app.id}/runs")
    head = "Claims\n\nid,Part kind,net_price,bought,who\nA,compressor,10,2026-05-31,Jürgen\n"
    console.expect_refusal(422)
    console.choose_file("claims.csv", f"{head}Total,,10,,\n".encode())
    expect(console.main.get_by_role("alert")).to_have_text(
        "Row 5 (Total, 10) looks like a row of totals. "
        "Delete it in your spreadsheet, and choose the file again."
    )
    console.choose_file("claims.csv", head.encode("cp1252"))
    expect(console.main).to_contain_text("Data “lines”: the file's letters were taken to be Western European")
    expect(console.main).not_to_contain_text("`")
    expect(console.page.get_by_role("columnheader", name="Rule 4 holds.")).to_be_visible()
    console.check("run-sentences")
    link(console, "A").click()
    where = "(where kind of part is “compressor” and net price is more than 0)"
    for words in [
        f"the total of (net price × 2) {where} is 20; the total of (net price × 3) {where} is 30",
        "the different values of kind_of_part on the lines is",
        "(net price ÷ 3), rounded to 2 places is 3.33",
        "net price ÷ (the number of lines − 1) divides by zero",
        "bought is 2026-05-31",
        "Row 4, Part kind",
    ]:
        expect(console.dialog).to_contain_text(words)
    expect(console.dialog).not_to_contain_text("T00:00")


def test_a_table_whose_letters_were_seen_does_not_warn_again(console):
    console.sign_in()
    console.open("/data")
    console.button("New table").click()
    console.upload("File to upload", "parts.csv", "Teil;Preis\nTürdichtung;24,95\n".encode("cp1252"))
    expect(console.dialog).to_contain_text("Western European, as in 'Türdichtung'")
    console.confirm("Save")
    expect(console.rows("Rows")).to_contain_text("Türdichtung")
    expect(console.main).not_to_contain_text("Western European")


def test_impact_is_in_money_whatever_she_calls_the_amount(console, api):
    def claims(limit):
        return {
            "contract": {
                "reads": [{"name": "lines", "kind": "input", "fields": {"id": "text", "betrag": "number"}}]
            },
            "logic": {
                "subjects": {"from": "lines", "group_by": "id"},
                "cards": [{"id": "limit", "require": f"sum(rows.map(r, r.betrag)) <= {limit}"}],
                "outputs": {"Erstattung": "sum(rows.map(r, r.betrag))"},
            },
        }

    app = TestApp.live(api, claims(100))
    app.run({"lines": [{"id": "A", "betrag": 150}, {"id": "B", "betrag": 50}]})
    ok(api.patch(app.path, json={"content": claims(200)}))
    console.sign_in()
    console.open(f"/apps/{app.id}/diff")
    finish_backtest(console)
    expect(console.main).to_contain_text("150 of “Erstattung” moves from hold to approve")
