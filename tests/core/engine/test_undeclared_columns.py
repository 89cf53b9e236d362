import pytest

from decisis.core.refusals import Invalid
from tests.core.apps import batch, outcomes, reference, run, text_file


@pytest.mark.parametrize(
    ("card", "a", "b"),
    [
        ("row.a <= row.b", "€1200", "€900"),
        ("rows.all(r, r.a < r.b)", "02/01/2027", "31/12/2026"),
        ("row.a < '2027-01-01'", "15.03.2027", "x"),
    ],
)
def test_amounts_and_dates_are_not_ordered_as_text(card, a, b):
    with pytest.raises(Invalid, match=f"Column 'a' is read as text, so '{a}'"):
        run(batch(card), text_file(id=["s"], a=[a], b=[b]))


@pytest.mark.parametrize(
    ("a", "b", "outcome"),
    [("2026-12-31", "2027-01-02", "passed"), ("A", "B", "passed"), ("€5", "7", "indeterminate")],
)
def test_what_sorts_as_text_or_shows_as_a_mismatch_goes_on(a, b, outcome):
    assert outcomes(run(batch("row.a < row.b"), text_file(id=["s"], a=[a], b=[b]))) == [outcome]


def test_columns_declared_as_text_are_ordered_as_text():
    content = batch("row.a < row.b", lines={"fields": dict.fromkeys(("id", "a", "b"), "text")})
    assert outcomes(run(content, text_file(id=["s"], a=["10"], b=["9"]))) == ["passed"]


def test_a_key_that_a_spreadsheet_cut_off_is_refused():
    with pytest.raises(Invalid, match="cut off"):
        run(batch("true"), text_file(id=["1.23457E+11", "1.23457E+11"]))


def test_a_key_is_not_called_absent_from_a_column_of_numbers_and_text():
    content = batch("!(row.id in blocked)", reads=[reference("blocked", key="id")])
    result = run(content, [{"id": "17850"}, {"id": "A1"}], blocked=[{"id": 17850}, {"id": "A1"}])
    assert outcomes(result) == ["indeterminate", "failed"]
    assert "several types" in result.warnings[0]
