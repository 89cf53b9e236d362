import io
import random
import zipfile
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest

from decisis.core import codec
from decisis.core.refusals import Invalid, TooLarge
from decisis.core.tabular.columns import convert, settle
from decisis.core.tabular.field_spec import FieldSpec
from decisis.files.tables import read_table, table_of

FIELDS = {"id": "text", "amount": "number", "note": "text"}
MEANT = {"id": ["007", "b"], "amount": [Decimal("1200.5"), 3], "note": ["Müller, Köln", None]}
CLEAN = 'id,amount,note\n007,1200.5,"Müller, Köln"\nb,3,\n'
ROWS = [["id", "amount", "note"], ["007", 1200.5, "Müller, Köln"], ["b", 3, None]]
JSON_ROWS = [
    '{"id": "007", "amount": 1200.50, "note": "Müller, Köln"}',
    '{"id": "b", "amount": 3, "note": null}',
]


def workbook(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def repacked(data, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, part, compresslevel=1)
    return saved.getvalue()


def with_sheet_data(rows, **other_parts):
    sheet = b"<worksheet><sheetData>" + rows + b"</sheetData></worksheet>"
    extra = {f"xl/{name}.xml": part for name, part in other_parts.items()}
    return repacked(workbook(ROWS), lambda parts: {**parts, "xl/worksheets/sheet1.xml": sheet, **extra})


def typed(table):
    readings = {name: settle(table, name, FieldSpec(type=kind)) for name, kind in FIELDS.items()}
    return {name: convert(table.column(each.column), each) for name, each in readings.items()}


FORMS = {
    "clean": CLEAN.encode(),
    "excel utf-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "old mac lines": CLEAN.replace("\n", "\r").encode(),
    "german": "ID;Amount;Note\n007;1.200,50;Müller, Köln\nb;3;\n".encode(),
    "stated separator": "sep=|\nid|amount|note\n007|1200.5|Müller, Köln\nb|3\n".encode(),
    "tabs": "id\tamount\tnote\t\n007\t1200.5\tMüller, Köln\t\nb\t3\t\t\n".encode(),
    "typed by hand": 'id , amount, note\n\n007, 1200.5 , "Müller, Köln"\n  \nb, 3,\n,,\n'.encode(),
    "invisible differences": CLEAN.replace("ü", "u\u0308")
    .replace(" ", "\u00a0")
    .replace("b", "b\u200b")
    .encode(),
    "repeated header": CLEAN.replace("\nb", "\nid,amount,note\nb").encode(),
    "a comma after every row": CLEAN.replace("\n", ",\n").replace("note,", "note").encode(),
    "a last column with no header": CLEAN.replace("note\n", "note,\n")
    .replace('"\n', '",seen\n')
    .replace("3,\n", "3,,by phone\n")
    .encode(),
    "zeros kept for a spreadsheet": CLEAN.replace("007", '="007"').replace("\nb", '\n"=""b"""').encode(),
    "title rows": ("Report\nMade on,2024-01-05\n\n" + CLEAN).encode(),
    "json": f"[{','.join(JSON_ROWS)}]".encode(),
    "wrapped json": f'{{"rows": [{",".join(JSON_ROWS)}]}}'.encode(),
    "json lines": "\r\n\r\n".join(JSON_ROWS).encode(),
    "yaml": "#\n---\n- id: 007\n  amount: 1200.5\n  note: Müller, Köln\n- {id: b,amount: 3,note: ~}".encode(),
    "workbook": workbook(ROWS),
    "workbook with cover and title": workbook(
        [["Read me"]], [["Report"], [], *([None, *row] for row in ROWS)]
    ),
}


@pytest.mark.parametrize("expected", [list(FIELDS), []])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_the_same_values_whatever_the_hint(form, expected):
    for hint in ("", "data.csv", "application/json", "data.xlsx"):
        assert typed(read_table(FORMS[form], hint=hint, expected=expected)) == MEANT


def test_a_title_that_is_a_columns_name_is_not_the_header():
    assert read_table(b"ID\n\nid,n\na,1\n", expected=["id"]).row(0) == {"id": "a", "n": "1"}


@pytest.mark.parametrize(
    "text",
    [
        "no,due,\nA-1,1.5,ok\nA-22,700,seen\n",
        "no;due;;\nA-1;1,5;;x\nA-2;700\n",
        "no,\nA-1,x\nA-2,y\n",
        "no,name,\nA,Alder,ok\nB,Birch,seen\n",
        "Issued by,Finance\nno,Q1,Q2\nA,5,6\nB,7,8\n",
    ],
)
def test_a_header_is_found_with_no_fields_to_help_though_its_last_columns_have_no_name(text):
    table = read_table(text.encode())
    assert (table.names[0], table.size) == ("no", 2)


def test_columns_name_a_file_without_a_header_and_tolerate_one():
    for text in (CLEAN, CLEAN.partition("\n")[2]):
        assert typed(read_table(text.encode(), columns=list(FIELDS))) == MEANT


@pytest.mark.parametrize("expected", [["amount"], []])
def test_a_single_column_of_decimal_commas_is_not_split(expected):
    assert read_table(b"amount\n1,5\n2,5\n", expected=expected).column("amount") == ["1,5", "2,5"]


def test_columns_that_share_a_name_are_never_taken_for_each_other():
    table = read_table(b",a,a\n1,2,3\n")
    assert table.row(0) == {"(column 1)": "1", "a (column 2)": "2", "a (column 3)": "3"}


def test_a_sheet_gives_exact_numbers_and_dates_as_text():
    cells = [0.1 + 0.2, 17850, date(2024, 3, 1), datetime.fromisoformat("2024-03-01T08:26"), True]
    row = read_table(workbook([list("abcde"), cells])).row(0)
    assert list(row.values()) == [Decimal("0.3"), 17850, "2024-03-01", "2024-03-01T08:26:00", True]


def test_a_cell_merged_down_counts_for_each_of_its_rows():
    data = workbook([["id", "n"], ["a", 1], [None, 2]], change=lambda book: book.active.merge_cells("A2:A3"))
    assert read_table(data).column("id") == ["a", "a"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"id,amount,note\na,5,\nb,1,200.50,\n", "Line 3 has 4 cells"),
        (b"id,amount,\na,5\nb,1,200.50\n", "Line 3 has 3 cells"),
        (b"```csv\nid\n1\n```\n", "code fence"),
        (b"id\n1\n2\0\n", "Line 3 holds a NUL"),
        (with_sheet_data(b'<row><c r="A1" r="B9"><v>1</v></c></row>'), "damaged"),
        (b"id,amount\na,1\nb,1,200.50\n", "Line 3 has 3 cells, but there are 2 columns"),
        (b'id,amount\na,1\n"b,2\nc,3\n', "Line 3: a quote is not closed"),
        (b'[{"id": 1},\n{"id": 2,}]', "Line 2.*not valid JSON"),
        (b'{"id": 1}\n{"id": 2}\n{"id"\n', "Line 3"),
        (b'[{"id": 1}, 2]', r"rows\[1\]: a row should be an object"),
        (b'{"data": [{"id": 1}], "next": null}', "list of rows"),
        (b"\xd0\xcf\x11\xe0rest", "old .xls"),
        (FORMS["workbook"][:900], "damaged"),
        (workbook(ROWS, ROWS), "both have the columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(data, message):
    with pytest.raises(Invalid, match=message):
        read_table(data, expected=["id"])


LARGE = {
    "being YAML, is larger than the limit of 1 MB": lambda: b"- {id: s}\n" * 110_000,
    "1,000,000": lambda: b"id\n" + b"1\n" * 1_000_001,
    "16,384": lambda: b"a," * 20_000,
    "1,048,576 rows and 16,384 columns": lambda: workbook(
        ROWS, change=lambda book: book.active.cell(1_048_576, 16_384, "x")
    ),
    "10,000,000 cells": lambda: with_sheet_data(
        b"<row>" + b"<c><v>1</v></c>" * 9000 + b'</row><row r="900000"><c><v>1</v></c></row>'
    ),
    "unpacked, is larger than the limit of 200 MB": lambda: with_sheet_data(b" " * 210_000_000),
    "limit of 200 MB": lambda: with_sheet_data(
        b'<row><c t="s"><v>0</v></c></row>' * 3000,
        sharedStrings=b"<sst><si><t>" + b"x" * 100_000 + b"</t></si></sst>",
    ),
}


@pytest.mark.parametrize("limit", LARGE)
def test_past_a_limit_the_refusal_names_it(limit):
    with pytest.raises(TooLarge, match=limit):
        read_table(LARGE[limit]())


def test_inline_rows_are_refused_at_their_place():
    with pytest.raises(Invalid, match=r"^input\.lines: should be a list"):
        table_of({}, "input.lines")


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        scraps = [b"", chance.randbytes(1), b"9" * 12, bytes([chance.choice(b"\"',;:{}[]<>&*!%\\\n\t-.e")])]
        data[at : at + chance.choice([0, 1, 1, 8])] = chance.choice(scraps)
    return bytes(data)


def damaged_inside(data, chance):
    def change(parts):
        name = chance.choice(
            [name for name in parts if "sheet" in name or "workbook" in name or "Strings" in name]
        )
        return {**parts, name: damaged(parts[name], chance)}

    return repacked(data, change)


@pytest.mark.parametrize("form", FORMS)
def test_a_damaged_file_gives_storable_cells_or_a_refusal(form):
    chance = random.Random(form)
    for _ in range(60):
        damage = damaged_inside if "workbook" in form and chance.random() < 0.7 else damaged
        try:
            table = read_table(damage(FORMS[form], chance), expected=list(FIELDS))
            rows = [table.row(position) for position in range(table.size)]
            assert codec.decode(codec.encode(rows)) == rows
            assert all(len(column) == table.size for column in typed(table).values())
        except (Invalid, TooLarge) as refusal:
            assert refusal.message.encode()
