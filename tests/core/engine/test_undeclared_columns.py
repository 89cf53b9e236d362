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
        run(batch(card, semantics=1), text_file(id=["s"], a=[a], b=[b]))
    assert outcomes(run(batch(card), text_file(id=["s"], a=[a], b=[b]))) == ["indeterminate"]


@pytest.mark.parametrize(
    ("a", "b", "outcome"),
    [("2026-12-31", "2027-01-02", "passed"), ("A", "B", "passed"), ("€5", "7", "indeterminate")],
)
def test_what_sorts_as_text_or_shows_as_a_mismatch_goes_on(a, b, outcome):
    assert outcomes(run(batch("row.a < row.b"), text_file(id=["s"], a=[a], b=[b]))) == [outcome]


@pytest.mark.parametrize(("semantics", "outcome"), [(1, "passed"), (2, "indeterminate")])
def test_only_edition_1_orders_numbers_that_are_declared_as_text(semantics, outcome):
    lines = {"fields": dict.fromkeys(("id", "a", "b"), "text")}
    content = batch("row.a < row.b", lines=lines, semantics=semantics)
    assert outcomes(run(content, text_file(id=["s"], a=["10"], b=["9"]))) == [outcome]


@pytest.mark.parametrize("semantics", [1, 2])
def test_a_key_that_a_spreadsheet_cut_off_is_refused(semantics):
    with pytest.raises(Invalid, match="cut off"):
        run(batch("true", semantics=semantics), text_file(id=["1.23457E+11", "1.23457E+11"]))


def test_a_key_is_not_called_absent_from_a_column_of_numbers_and_text():
    content = batch("!(row.id in blocked)", reads=[reference("blocked", key="id")])
    result = run(content, [{"id": "17850"}, {"id": "A1"}], blocked=[{"id": 17850}, {"id": "A1"}])
    assert outcomes(result) == ["indeterminate", "failed"]
    assert "several types" in result.warnings[0]
