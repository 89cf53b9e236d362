from datetime import UTC, datetime
from decimal import Decimal

import pytest

from decisis.core.refusals import Invalid
from decisis.core.tabular.columns import convert, settle
from decisis.core.tabular.field_spec import FieldSpec
from decisis.core.tabular.table import Table
from decisis.core.unknown import Unknown

DAY = datetime(2027, 3, 15, tzinfo=UTC)


def dates(cells, origin):
    table = Table.of_columns({"due": cells}, len(cells), origin)
    return convert(cells, settle(table, "due", FieldSpec(type="date")))


@pytest.mark.parametrize(
    ("cells", "origin"),
    [(["2027-03-15", 46461], "sheet"), ([Decimal("46461.5")], "sheet"), (["46461", None, "46462"], "text")],
)
def test_a_spreadsheets_day_numbers_are_refused_with_the_cause(cells, origin):
    with pytest.raises(Invalid, match=r"'due': 46461.* day number"):
        dates(cells, origin)


def test_one_stray_number_in_a_csv_file_is_only_a_bad_cell():
    assert dates(["2027-03-15", "46461"], "text") == [DAY, Unknown("invalid_value", "due")]


def test_a_short_date_that_names_its_month_starts_with_its_day():
    assert dates(["15-Mar-27"], "text") == [DAY]


def test_a_date_without_separators_is_read_though_a_sheet_took_it_for_a_number():
    assert dates([20270315], "sheet") == [DAY]
