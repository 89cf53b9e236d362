import io
import random
from datetime import date
from decimal import Decimal

import pytest
from openpyxl import load_workbook

import decisis
from decisis.core import codec
from decisis.core.refusals import Refusal
from decisis.importers.models import import_model
from decisis.importers.sheets.tables import SheetOptions
from decisis_local.cli.table_workbook import workbook_of
from tests.core.apps import exact
from tests.core.tables.tables import random_table, table
from tests.core.tables.test_lookups import APPROVER
from tests.importers.models import workbook


def table_in(data, **options):
    data = data.encode() if isinstance(data, str) else data
    [found] = import_model(data, "rates.csv", SheetOptions(**options)).manifest["logic"]["tables"].values()
    return found


def cells(*typed, **options):
    rows = [["x", "out"], *([each, 1] for each in typed)]
    return [row[0] for row in table_in(workbook(Sheet1=rows), **options)["rows"]]


def test_a_row_of_totals_is_no_rule():
    with pytest.raises(Refusal, match="A4 holds 'Total', so its row looks like totals"):
        table_in("Zone,Price\nNorth,5\nSouth,7\nTotal,12\n")
    assert table_in("Supplier,Price\nShell,5\n'Total',12\n")["rows"][1] == ["'Total'", 12]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            [
                "1,000 - 5,000",
                "1,000–5,000",
                "1000 to 5000",
                "between 1k and 5k",
                "$1,000-$5,000",
                "1000..5000",
            ],
            "[1000..5000]",
        ),
        (["> 1 and <= 5", ">1 - 5", "(1..5]", "over 1 up to 5", ">1 ≤5", "(1, 5]"], "(1..5]"),
        (["-5 - -1", "-5 to -1", "−5–−1"], "[-5..-1]"),
        (
            ["5,000+", "≥ 5000", "at least 5,000.00", "5000 or more", "5 000 and above", "from 5000 EUR"],
            ">= 5000",
        ),
        (["up to 2.5%", "<=0.025", "2.5 % or less"], "<= 0.025"),
        (["> $2.5M", "over $2.5 m", "> 2.5 million", "> $2.5MM", "> $0.0025bn"], "> 2500000"),
        (["> 2 Mio. €", "> €2 Mio"], "> 2000000"),
        (["3M"], "'3M'"),
        (["> 5 m"], "> 5"),
        (["0-5 kg", "0 kg - 5 kg"], "[0..5]"),
        (["under 18", "< 18 years"], "< 18"),
        ([None, "any", "ANY", "any.", "ａｎｙ", "*", "-", "–", " "], "-"),
        ([1200, "1,200", "1200.0", "1.200E+03"], 1200),
        (["1, 2, 3", "1,2,3", "1; 2 or 3"], "1, 2, 3"),
        (["IT, R&D", "IT;R&D", "IT or R&D", "'IT', \"R&D\"", "IT,\u00a0R&D "], "'IT', 'R&D'"),
        (["not(IT, R&D)", "all except IT, R&D"], "not('IT', 'R&D')"),
        (["<> IT", "≠ IT"], "!= 'IT'"),
        (['"Smith, Jones"'], "'Smith, Jones'"),
        (["Not verified"], "'Not verified'"),
        (["Overdue"], "'Overdue'"),
        (["O'Neil"], "'O\\'Neil'"),
        ([True, "TRUE"], True),
        ([date(2027, 1, 31), "31/01/2027", "2027-01-31"], "date('2027-01-31')"),
        (["2027-01-01 - 2027-01-31", "2027-01-01 to 31.01.2027"], "[date('2027-01-01')..date('2027-01-31')]"),
        (["{> 2 * 3}"], "> 2 * 3"),
    ],
)
def test_cells_as_people_type_them(typed, expected):
    assert cells(*typed) == [expected] * len(typed)


@pytest.mark.parametrize("typed", ["> 5m", "> 5 M", "1m - 5m"])
def test_an_m_with_no_currency_is_refused(typed):
    with pytest.raises(Refusal, match="millions or metres"):
        cells(typed)


def test_a_unit_that_is_dropped_is_named():
    imported = import_model(b"Limit,Team\nup to 5 lakh,A\nover 5 lakh,B\n", "teams.csv")
    assert "The column 'Limit' is in 'lakh'. Give its input as a plain number of those." in imported.warnings


def test_a_column_is_read_as_a_whole():
    assert cells("IT", "not IT") == ["'IT'", "not('IT')"]
    assert cells("0815", 4711, "A12") == ["'0815'", "'4711'", "'A12'"]
    assert cells("1.000 - 2.000", "> 2.000,50") == ["[1000..2000]", "> 2000.5"]
    assert cells("1.250", decimal=",") == [1250]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("about 500", "the others of its column are numbers"),
        ("1O0", "the others of its column are numbers"),
        ("5 - 1", "ends before it starts"),
        ("1 - 5k", "could belong to one end or both"),
        ("1 - 5 million", "could belong to one end or both"),
        ("1 and 5", "two values or all between them"),
        ("> 1, < 5", "all of the tests or any"),
        ("1.250", "could be 1.25 or 1250"),
        ("1,5", "one number or a list"),
        (">> 5", "no range or comparison"),
        ("5 -", "no range or comparison"),
        ("n/a", "is no test"),
        ("> 5 lb", "others of its column are in kg"),
        ("01/02/2027", "either way round"),
        (date(2027, 5, 1), "the others of its column are numbers"),
        ("=A2+1", "never calculated"),
        ("#REF!", "#REF!"),
    ],
)
def test_an_unclear_cell_is_refused_by_its_address(typed, problem):
    with pytest.raises(Refusal) as refusal:
        cells("< 1 kg", typed, 7)
    assert (refusal.value.reason, refusal.value.details["cell"]) == ("unclear_cell", "Sheet1!A3")
    assert problem in refusal.value.message


MATRIX = """Approval matrix

Amount,Centre,Team,Days
"up to 1,000",any,Payables,3
"over 1,000",IT,CTO,5
"over 1,000",not IT,CFO,10
"""


def test_a_grid_becomes_an_app_under_its_own_names():
    imported = import_model(MATRIX.encode(), "Approval matrix.csv")
    app = decisis.load(imported.manifest)
    assert app.decide({"Amount": 1000.5, "Centre": "HR"}).verdicts[0].outputs == {"Team": "CFO", "Days": 10}
    assert imported.warnings == [
        "The outputs are taken to be 'Team', 'Days'. To name others, use --outputs or `outputs`."
    ]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("a,b,x,y\nUS,1,2,3\n", {"outputs": "x, y"}),
        ("When,,Then,\na,b,x,y\nUS,1,2,3\n", {}),
        ("a;b;Output: x;y (out);Notes\nUS;1;2;3;as agreed\n", {}),
        (",#,a,b,-> x,-> y\n,1,US,1,2,3\n,#,a,b,-> x,-> y\n", {}),
    ],
)
def test_ways_to_say_which_columns_are_outputs(text, options):
    found = table_in(text, **options)
    assert ([each["name"] for each in found["inputs"]], found["outputs"]) == (["a", "b"], ["x", "y"])
    assert found["rows"] == [["'US'", 1, 2, 3]]


def test_a_column_of_least_and_one_of_greatest_values_are_a_range():
    found = table_in("Min weight,Max weight,Price\n,5,1\n6,10,2\n11,,3\n")
    assert found["inputs"] == [{"name": "weight", "value": "input.weight"}]
    assert found["rows"] == [["<= 5", 1], ["[6..10]", 2], [">= 11", 3]]


def test_rows_that_catch_the_rest_make_the_first_match_win():
    assert table_in("a,out\nx,1\nany,2\n")["hit"] == "first"
    assert table_in("a,out\nany,2\nx,1\n")["hit"] == "unique"
    [finding] = import_model(b"a,out\n<= 5,1\n>= 5,2\n", "t.csv").table_findings
    assert (finding.kind, finding.example) == ("overlap", {"a": 5})


def test_a_matrix_with_merged_and_blank_cells():
    rows = [["Freight"], ["Weight \\ Zone", "A", "B", "C"], ["< 5", 1.5, None, 3], [">= 5", 4, 5, None]]
    found = table_in(workbook(Rates=rows, merged=["B3:C3"]), outputs="price")
    assert ([each["name"] for each in found["inputs"]], found["outputs"]) == (["Weight", "Zone"], ["price"])
    assert found["rows"] == exact(
        [["< 5", "'A'", 1.5], ["< 5", "'B'", 1.5], ["< 5", "'C'", 3], [">= 5", "'A'", 4], [">= 5", "'B'", 5]]
    )


def test_a_cell_that_is_merged_down_holds_for_each_row():
    rows = [["Region", "Amount", "Team"], ["EU", "< 5", "a"], [None, ">= 5", "b"]]
    assert [row[0] for row in table_in(workbook(T=rows, merged=["A2:A3"]))["rows"]] == ["'EU'", "'EU'"]


def test_each_sheet_is_a_table():
    data = workbook(Readme=[["Ask Finance."]], Fees=[["a", "fee"], [1, 2]], Limits=[["a", "limit"], [1, 3]])
    assert decisis.load(import_model(data, "b.xlsx").manifest).decide({"a": 1}).verdicts[0].outputs == {
        "fee": 2,
        "limit": 3,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,out\n1,000 - 5,000,x,2\n", "Cell D2 holds 'x', but its column has no name"),
        ("a,out\n1,2\n3,\n", "Cell B3 is blank"),
        ("a,out\n1,2\n3,4\n5,POA\n", "Cell B4 holds 'POA'"),
        ("out,a\nx,under 5\ny,5+\n", "Cell B2 holds 'under 5', a test"),
        ("a,a,out\n1,2,3\n", "Cell B1"),
        ("a,out\n", "holds no table"),
        ("a,out\n" + "1,2\n" * 20_000, "limit of 10,000"),
    ],
    ids=range(7),
)
def test_a_broken_grid_is_refused_at_its_place(text, message):
    with pytest.raises(Refusal, match=message):
        table_in(text)


AWKWARD = [
    "=SUM(A1)",
    "+1",
    "@x",
    "-",
    "any",
    "5",
    "1,000",
    "a, b",
    " padded ",
    "",
    "it's",
    "{x}",
    "line\nbreak",
    "_x0041_",
    "TRUE",
    "null",
    "1/2/2027",
    "<b>",
    "😀",
]


def round_trip(spec, params=None):
    spec = exact(spec)
    data = workbook_of("t", spec, params or {})
    assert codec.canonical(table_in(data)) == codec.canonical(spec)
    return data


def test_a_table_comes_back_unchanged_and_reads_well_meanwhile():
    sheet = load_workbook(io.BytesIO(round_trip(APPROVER, {"large": 5000})))["t"]
    assert list(sheet.values)[:4] == [
        ("When", "When", "Then", "Then"),
        ("amount", "centre", "team", "days"),
        ("<= 1000", "any", "Payables", 3),
        ("{(1000..params.large]}", "IT, R&D", "CTO", 5),
    ]


def test_awkward_cells_come_back_and_none_is_a_formula():
    texts = [codec.encode(each).decode() for each in AWKWARD] + [f"'{each}'" for each in AWKWARD[:9]]
    numbers = [
        Decimal("1.250"),
        Decimal("0.1234567890123456789"),
        Decimal("123456789012345.678"),
        10**20,
        -1,
        "5",
        None,
        True,
        "= 5",
        "",
    ]
    rows = [[cell, "null" if cell in ("", "= 5") else cell] for cell in (*texts, *numbers)]
    spec = table(rows, [{"name": "=if: x", "value": "input.a"}], [{"name": "out"}], hit="first", default=None)
    book = load_workbook(io.BytesIO(round_trip(spec)))
    kinds = {cell.data_type for sheet in book for row in sheet for cell in row}
    assert "f" not in kinds
    assert "=SUM(A1)" in {cell.value for row in book["t"] for cell in row}


def test_random_tables_come_back():
    chance = random.Random(1)
    for _ in range(15):
        kinds, rows, _, _ = random_table(chance)
        round_trip(table(rows, "abc"[: len(kinds)], hit="collect", aggregate="sum"))


def test_an_exported_table_takes_edits_as_people_type_them(tmp_path):
    book = load_workbook(io.BytesIO(round_trip(APPROVER, {"large": 5000})))
    book["t"].append(["over 90,000", "not IT", "Board", 30])
    book.save(tmp_path / "t.xlsx")
    assert table_in((tmp_path / "t.xlsx").read_bytes())["rows"][-1] == ["> 90000", "not('IT')", "'Board'", 30]
