"""Cells that have no value to give, and cells that show something else than they store."""

import re

import pytest

from decisis.core.ledger.stored_verdicts import Matrix, pack_matrix
from decisis.core.refusals import Invalid
from decisis.files.tables import read_table
from tests.core.apps import cited
from tests.files.reading import by_key, decided, edited, sheet
from tests.files.test_tables import repacked

FIELDS = {"id": "text", "amount": "number"}
LENIENT = "!has(row.amount) || row.amount <= 50"
RECALCULATE = '<calcPr calcId="124519" fullCalcOnLoad="1" />'
CALCULATED = '<calcPr calcId="191029"/>'


def with_cell(xml, settings=CALCULATED):
    data = sheet([["id", "amount"], ["a", 20], ["b", 777]])
    return edited(edited(data, '<c r="B3" t="n"><v>777</v></c>', xml), RECALCULATE, settings)


@pytest.mark.parametrize("semantics", [1, 2])
@pytest.mark.parametrize("fields", [FIELDS, {"id": "text", "amount": "text"}, None])
@pytest.mark.parametrize(
    ("xml", "settings", "shown"),
    [
        ('<c r="B3" t="e"><f>1/0</f><v>#DIV/0!</v></c>', CALCULATED, "#DIV/0!"),
        ('<c t="e" r="B3" vm="1"><v>#SPILL!</v></c>', CALCULATED, "#SPILL!"),
        ('<c t="e"><v>#N/A</v></c>', CALCULATED, "#N/A"),
        ('<c r="B3"><f>B2*9</f><v /></c>', RECALCULATE, "never calculated"),
        ('<c r="B3"><f>B2*9</f></c>', CALCULATED, "never calculated"),
        ('<c r="B3" t="str"><f>B2*9</f></c>', CALCULATED, "never calculated"),
        ('<c r="B3"><f t="shared" si="0"/><v></v></c>', CALCULATED, "never calculated"),
        ('<c r="B3"><f>B2*9</f><v>0</v></c>', RECALCULATE, "never calculated"),
        ('<c r="B3"><f>B2*9</f><v>0</v></c>', '<calcPr calcMode="manual" calcOnSave="0"/>', "never"),
        ('<c r="B3">\n <f>B2*9</f>\n <v>0.0</v>\n</c>', "", "never calculated"),
        ('<c r="B3"><v>-3.4012345E+17</v></c>', CALCULATED, "15 digits"),
        ('<c r="B3"><v>4111111111111110</v></c>', CALCULATED, "15 digits"),
    ],
)
def test_a_cell_with_no_value_to_give_is_invalid(xml, settings, shown, fields, semantics):
    result = decided(with_cell(xml, settings), "has(row.amount)", fields=fields, semantics=semantics)
    assert by_key(result) == {"a": "passed", "b": "indeterminate"}
    [rule] = result.verdict(1).rules
    assert rule.reason == "invalid_value"
    assert shown in cited(rule)["input:lines:1:amount"]


@pytest.mark.parametrize(
    ("xml", "settings", "value"),
    [
        ('<c r="B3"><f>B2-20</f><v>0</v></c>', CALCULATED, 0),
        ('<c r="B3"><f>B2*9</f><v>180</v></c>', RECALCULATE, 180),
        ('<c r="B3" t="str"><f>IF(B2>0,"",1)</f><v></v></c>', CALCULATED, None),
        ('<c r="B3"><v>4111111111111111</v></c>', CALCULATED, 4111111111111111),
        ('<c r="B3" t="str"><v>340123450000000017</v></c>', CALCULATED, "340123450000000017"),
    ],
)
def test_a_result_that_was_calculated_is_read(xml, settings, value):
    assert read_table(with_cell(xml, settings)).column("amount") == [20, value]


def test_formulas_with_no_result_lose_no_row_and_no_column():
    data = sheet([["id", "n", "amount"], ["a", 1, "=B2*900"], [None, None, "=B2*2"]])
    assert by_key(decided(data, LENIENT, fields=FIELDS)) == {"a": "indeterminate", "row:1": "indeterminate"}


def test_every_cell_of_an_array_formula_is_as_uncalculated_as_its_first():
    data = sheet([["id", "amount"], ["a", 777], ["b", 0]])
    data = edited(data, "<v>777</v>", '<f t="array" ref="B2:B3">C2:C3*2</f><v>0</v>')
    assert set(by_key(decided(data, LENIENT, fields=FIELDS)).values()) == {"indeterminate"}


@pytest.mark.parametrize("key", [340123450000000017, "#N/A", "=B2"])
@pytest.mark.parametrize("fields", [FIELDS, None, {"id": "number", "amount": "number"}])
def test_a_key_with_no_value_to_give_is_refused_with_its_cell(key, fields):
    with pytest.raises(Invalid, match="lines: Column 'id' is a key, and cell A3") as refusal:
        decided(sheet([["id", "amount"], [1, 5], [key, 900]]), "true", fields=fields)
    assert refusal.value.reason == "unreadable_key"


@pytest.mark.parametrize(
    ("written", "number", "shown"),
    [
        ("000000", 4711, "004711"),
        ("000", 4711, "4711"),
        ("000000;@", 0, "000000"),
        (r"00000\-0000", 21341234, "02134-1234"),
        ('"INV-"0000', 7, "INV-0007"),
        ("[Blue]00 00 00", 4711, "00 47 11"),
        (r"[<=9999999]###\-####;\(###\)\ ###\-####", 2125550123, "(212) 555-0123"),
        ("#,##0.00", 4711, "4711"),
        ('0" kg"', 4711, "4711"),
        ('_("$"* 0_)', 4711, "4711"),
    ],
)
def test_a_code_is_read_as_its_format_shows_it_and_a_number_as_it_is_stored(written, number, shown):
    data = sheet([["id", "n"], [number, number]], formats={"A2": written, "B2": written})
    [subject] = decided(data, "true", fields={"id": "text", "n": "number"}, outputs={"n": "row.n"}).subjects
    assert (subject.key, subject.outputs) == (shown, {"n": number})


def test_an_undeclared_column_with_a_leading_zero_is_text_as_in_csv():
    data = sheet([["id", "v"], ["a", 4711], ["b", 123456]], formats={"B2": "000000", "B3": "000000"})
    assert by_key(decided(data, "row.v != '004711'")) == {"a": "failed", "b": "passed"}


def test_a_format_is_no_part_of_the_case_that_was_decided():
    def rows_hash(formats):
        packed = pack_matrix(decided(sheet([["id", "v"], ["a", 4711]], formats=formats), "true"))
        return Matrix(packed.root, packed.parts.__getitem__).subject(0).rows_hash

    assert rows_hash({"B2": "000000"}) == rows_hash({})


FREIGHT = [["id", "qty", "amount"], [1001, 1, 40], [None, 2, None], [None, 3, None], [1002, 1, 7]]


@pytest.mark.parametrize("fields", [{"id": "text", "qty": "number", "amount": "number"}, None])
@pytest.mark.parametrize(
    ("output", "value"),
    [
        ("sum(rows.map(r, r.amount))", 40),
        ("sum(rows.map(r, r.qty + r.amount))", 46),
        ("sum(rows.map(r, has(r.amount), r.amount))", 40),
        ("sum(rows.map(r, has(r.amount) ? r.amount : 0))", 40),
        ("row.amount", 40),
        ("max(rows.map(r, r.qty * r.amount))", 120),
    ],
)
def test_a_merged_amount_counts_once_in_a_sum_and_shows_in_each_row(output, value, fields):
    result = decided(sheet(FREIGHT, merged=["A2:A4", "C2:C4"]), "true", fields=fields, outputs={"v": output})
    assert (result.keys, result.outputs["v"][0]) == (["1001", "1002"], value)


@pytest.mark.parametrize(
    "card",
    [
        "sum(rows.map(r, r.qty * r.amount)) < 100",
        "sum(rows.filter(r, r.qty > 1).map(r, r.amount)) < 10",
        "sum(rows.map(r, r.amount)) < 100 && rows.all(r, r.qty * r.amount < 100)",
    ],
)
def test_a_merged_amount_that_may_count_once_or_for_each_row_is_refused(card):
    with pytest.raises(Invalid, match="merged over C2:C4") as refusal:
        decided(sheet(FREIGHT, merged=["A2:A4", "C2:C4"]), card)
    assert refusal.value.reason == "merged_cells"


@pytest.mark.parametrize("card", ["row.amount < 500", "sum(rows.map(r, r.amount)) < 500"])
def test_one_amount_is_not_paid_to_two_subjects(card):
    data = sheet([["id", "amount"], ["a", 400], ["b", None]], merged=["B2:B3"])
    with pytest.raises(Invalid, match="B2:B3, and its rows belong to different subjects"):
        decided(data, card, fields=FIELDS)


STACKED = [["id", "Net", None, "Tax", None], [None, "sum", "unit", "sum", "rate"], ["a", 1, "EUR", 2, 3]]


@pytest.mark.parametrize("expected", [[], ["id"], ["id", "rate"], ["Tax sum"]])
@pytest.mark.parametrize("merged", [["A1:A2", "B1:C1", "D1:E1"], ["B1:C1", "D1:E1"]])
def test_a_header_of_two_rows_names_the_columns_and_is_no_row(merged, expected):
    table = read_table(sheet(STACKED, merged=merged), expected=expected)
    assert table.rows(0, 9) == [{"id": "a", "Net sum": 1, "unit": "EUR", "Tax sum": 2, "rate": 3}]


@pytest.mark.parametrize(
    ("expected", "name"), [([], "amount"), (["id", "amount"], "amount"), (["id", "amount EUR"], "amount EUR")]
)
def test_a_unit_under_a_label_is_part_of_the_header(expected, name):
    data = sheet([["id", "amount"], [None, "EUR"], ["a", 1]], merged=["A1:A2"])
    assert read_table(data, expected=expected).rows(0, 9) == [{"id": "a", name: 1}]


def test_a_row_that_is_merged_down_as_a_whole_is_one_row():
    data = sheet([["id", "amount"], ["a", 40], [], ["b", 1]], merged=["A2:A3", "B2:B3"])
    assert read_table(data).column("amount") == [40, 1]


def test_text_that_looks_like_a_cells_markup_is_text():
    data = edited(sheet([["id", "v"], ["a", "here"]]), "here", 'a t="e" b> c')
    assert read_table(data).column("v") == ['a t="e" b> c']


def test_hidden_rows_are_decided_with_a_warning():
    result = decided(sheet([["Title"], ["id", "amount"], ["a", 1], ["b", 99]], hidden=[1, 4]), LENIENT)
    assert by_key(result) == {"a": "passed", "b": "failed"}
    assert [re.search(r"hides 1 of its rows \(4\)", each) is not None for each in result.warnings] == [True]


def renamed(old, new):
    return lambda parts: {
        name.replace(old, new): xml.replace(old.encode(), new.encode()) for name, xml in parts.items()
    }


LAYOUTS = {
    "backslashes": lambda parts: {name.replace("/", "\\"): xml for name, xml in parts.items()},
    "capitals": lambda parts: {name.upper(): xml for name, xml in parts.items()},
    "no folder": renamed("xl/", ""),
    "another main part": renamed("workbook.xml", "book2.xml"),
    "another ending": renamed("worksheets/sheet1.xml", "cells.dat"),
    "prefixes": lambda parts: {
        name: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")
        if name.startswith("xl/") and name.endswith(".xml")
        else xml
        for name, xml in parts.items()
    },
    "no places": lambda parts: {name: re.sub(rb' r="\w+"', b"", xml) for name, xml in parts.items()},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_of_the_package_gives_the_same(layout):
    data = sheet([["id", "amount"], [7, 20], ["b", "#REF!"]], formats={"A2": "000"}, hidden=[3])
    result = decided(repacked(data, LAYOUTS[layout]), LENIENT, fields=FIELDS)
    assert (by_key(result), len(result.warnings)) == ({"007": "passed", "b": "indeterminate"}, 1)


def test_an_opendocument_file_is_refused_with_advice():
    with pytest.raises(Invalid, match=r"\.ods\. Save it as XLSX"):
        read_table(repacked(sheet([]), lambda _: {"mimetype": b"", "content.xml": b"<a/>"}))
