from datetime import UTC, datetime
from decimal import Decimal

import msgspec
import pytest

from decisis.core.refusals import Invalid
from decisis.core.shapes import validate
from decisis.core.tabular.columns import Reading, convert, settle
from decisis.core.tabular.field_spec import FieldSpec
from decisis.core.tabular.table import ABSENT, Table
from decisis.core.unknown import Unknown

INVALID = Unknown("invalid_value", "x")


def values(cells, spec, origin="text", header="x"):
    table = Table.of_columns({header: cells}, len(cells), origin)
    reading = settle(table, "x", spec and FieldSpec.model_validate(spec))
    stored = msgspec.json.decode(msgspec.json.encode(reading), type=Reading)
    return convert(table.column(stored.column), stored)


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1200", "1200"),
        ("1,200.50", "1200.5"),
        ("1.200,50", "1200.5"),
        ("€ 12", "12"),
        ("12,5 EUR", "12.5"),
        ("-$1,200.50", "-1200.5"),
        ("($3.10)", "-3.1"),
        ("3,10-", "-3.1"),
        ("\u22127", "-7"),
        ("1\u202f200,5", "1200.5"),
        ("1'200.5", "1200.5"),
        ("1,20,000", "120000"),
        ("1.200.000", "1200000"),
        ("１２．５", "12.5"),
        ("0.125", "0.125"),
        (".5", "0.5"),
        ("1.5E+03", "1500"),
        ("1234567890123456789.0123456789", "1234567890123456789.0123456789"),
    ],
)
def test_a_number_is_read_as_written(text, number):
    assert values([text], "number") == [Decimal(number)]


@pytest.mark.parametrize(
    "text",
    ["n/a", "NaN", "Infinity", "1_000", "12%", "1.2.3", "--1", "(1", "1 2", ".", "1e999", "9" * 39, "5 kg"],
)
def test_what_is_not_a_number_is_unknown_and_its_neighbours_go_on(text):
    assert values([text, "2.5", None], "number") == [INVALID, Decimal("2.5"), None]


def test_one_cell_settles_the_decimal_mark_of_its_column():
    assert values(["1.200", "3,5"], "number") == [1200, Decimal("3.5")]
    assert values(["1.200", "3.5"], "number") == [Decimal("1.2"), Decimal("3.5")]


@pytest.mark.parametrize(
    ("cells", "kind", "option"),
    [
        (["1.200", "7"], "number", "decimal"),
        (["1.5", "2,5"], "number", "decimal"),
        (["1,200"], None, "decimal"),
        (["01/02/2024", "03/03/2024"], "date", "format"),
        (["13/02/2024", "02/13/2024"], "date", "format"),
        (["24-01-15"], "date", "format"),
    ],
)
def test_an_ambiguous_column_is_refused_with_the_option_that_settles_it(cells, kind, option):
    with pytest.raises(Invalid, match=f"Column 'x'.*{cells[0]}.*{option}:") as refusal:
        values(cells, kind)
    assert refusal.value.reason == "ambiguous_column"


def test_options_settle_a_column():
    assert values(["1.200", "1.5"], {"type": "number", "decimal": ","}) == [1200, INVALID]
    for written in ("MM/DD/YYYY", "%m/%d/%Y"):
        cells = ["01/02/2024", "1/2/24 10:00", "2024-01-02"]
        assert values(cells, {"type": "date", "format": written}) == [utc(2024, 1, 2)] * 3


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-15T14:05:00Z",
        "2024-03-15 15:05+01:00",
        "2024/3/15 14:05",
        "15.03.2024 14:05:00",
        "3/15/2024 2:05 PM",
        "Fri, 15 Mar 2024 09:05:00 -0500",
        "March 15th, 2024 at 2:05pm",
    ],
)
def test_a_time_is_read_as_written(text):
    assert values([text], "timestamp") == [utc(2024, 3, 15, 14, 5)]
    assert values([text], "date") == [utc(2024, 3, 15)]


def test_one_cell_settles_the_order_of_day_and_month():
    cells = ["01/02/2024", "13/02/2024", "31/02/2024"]
    assert values(cells, "date") == [utc(2024, 2, 1), utc(2024, 2, 13), INVALID]


def test_a_local_time_is_unknown_when_the_clocks_skipped_or_repeated_it():
    cells = ["2024-07-01 12:00", "2024-03-31 02:30", "2024-10-27 02:30", "0001-01-01 00:00"]
    spec = {"type": "timestamp", "timezone": "Europe/Berlin"}
    assert values(cells, spec) == [utc(2024, 7, 1, 10), INVALID, INVALID, INVALID]


def test_typed_cells_are_converted_only_where_the_meaning_is_plain():
    cells = [1, True, Decimal("17850.0"), "", [1], ABSENT]
    assert values(cells, "number", "json") == [1, INVALID, 17850, None, INVALID, ABSENT]
    assert values(cells, "text", "json") == ["1", "true", "17850", None, INVALID, ABSENT]
    assert values(cells, "boolean", "json") == [True, True, INVALID, None, INVALID, ABSENT]
    assert values(["[1.5]", "{}", "a"], "list") == [[Decimal("1.5")], INVALID, INVALID]


def test_a_column_that_has_its_type_is_not_copied():
    cells = [1, Decimal("2.5"), None]
    assert values(cells, "number", "json") is cells


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "2.5", None], [1, Decimal("2.5"), None]),
        (["1,5", "2"], [Decimal("1.5"), 2]),
        (["TRUE", "false"], [True, False]),
        (["007", "12"], ["007", "12"]),
        (["536365", "C536379"], ["536365", "C536379"]),
        (["12E3", "+4930"], ["12E3", "+4930"]),
        (["NO", "1.2.3"], ["NO", "1.2.3"]),
    ],
)
def test_an_undeclared_csv_column_is_typed_only_when_every_cell_agrees(cells, expected):
    assert values(cells, None) == expected


def test_a_header_matches_whatever_its_case_in_a_file_and_exactly_in_json():
    assert values(["1"], "number", header=" X ") == [1]
    assert values([1], "number", "json", header="X") == [ABSENT]


def test_a_missing_column_is_refused_with_those_found():
    with pytest.raises(Invalid, match=r"'x' is not in the file.*'amount'") as refusal:
        values(["1"], "number", header="amount")
    assert refusal.value.reason == "missing_column"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("money", "type: should be"),
        ({"type": "text", "decimal": ","}, "option of a number"),
        ({"type": "date", "format": "%d %d %Y"}, "format: should name day"),
        ({"type": "date", "timezone": "Mars/Olympus"}, "timezone: should be an IANA"),
    ],
)
def test_a_wrong_declaration_is_refused(spec, message):
    with pytest.raises(Invalid, match=message):
        validate(FieldSpec, spec)
