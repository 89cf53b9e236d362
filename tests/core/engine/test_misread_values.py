"""What edition 2 reads differently, each beside what edition 1 goes on deciding."""

import random
import unicodedata

import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.ledger.stored_episode import pack_episode
from decisis.core.ledger.stored_explanations import explain
from decisis.core.ledger.stored_verdicts import Matrix, pack_matrix
from decisis.core.refusals import Invalid
from decisis.core.tabular.texts import are_plain, is_cut_off, is_error, tidy
from tests.core.apps import batch, episode, outcomes, reference, run, single, text_file

VENDOR = {"fields": {"id": "text", "vendor": "text"}}
LOOKALIKES = [
    " Müller AG\t",
    "Müller\u00a0AG",
    "Müller\u2009AG\u3000",
    "Mu\u0308ller AG",
    "Mu\u200b\u0308ller AG",
    "\ufeffMül\u00adler AG\u200e",
    "\u202aMüller\u200d AG\u202c ",
    "Müller\ufe0f AG\u2060\x00",
    '="Müller AG"',
]


@pytest.mark.parametrize("written", LOOKALIKES)
@pytest.mark.parametrize(("semantics", "outcome"), [(1, "passed"), (2, "failed")])
def test_text_that_looks_the_same_is_the_same(written, semantics, outcome):
    content = batch("row.vendor != 'Müller AG'", lines=VENDOR, semantics=semantics)
    for given in ([{"id": "a", "vendor": written}], text_file(id=["a"], vendor=[written])):
        assert outcomes(run(content, given)) == [outcome]


@pytest.mark.parametrize("lines", [None, VENDOR])
def test_keys_that_look_the_same_are_one_subject(lines):
    rows = [{"id": written} for written in LOOKALIKES]
    result = run(batch("row.id == 'Müller AG'", lines=lines), rows)
    assert (result.keys, outcomes(result)) == (["Müller AG"], ["passed"])
    assert run(batch("true", lines=lines, semantics=1), rows).keys == LOOKALIKES


@pytest.mark.parametrize("listed", ["Müller AG", *LOOKALIKES[:4]])
@pytest.mark.parametrize("asked", ["Müller AG", *LOOKALIKES[:4]])
def test_a_lookup_finds_a_key_that_looks_the_same(listed, asked):
    content = single("input.v in blocked && blocked[input.v].n == 1", reads=[reference("blocked", key="v")])
    assert outcomes(run(content, {"v": asked}, blocked=[{"v": listed, "n": 1}])) == ["passed"]


@pytest.mark.parametrize("written", ["Müller AG ", "Müller\u00a0AG", "Mu\u0308ller AG\u200e"])
@pytest.mark.parametrize(
    "blocked",
    [
        "row.vendor == 'WRITTEN'",
        "row.vendor in ['x', 'WRITTEN', null]",
        "rows.exists(r, r.vendor in params.names)",
        "params.names.exists(name, !(vendor != name))",
        "row.vendor.upperAscii() == params.names[0].upperAscii()",
        "vendor in params.limits",
        "vendor in input.names",
        "listed.exists(each, each.name == row.vendor)",
    ],
)
def test_what_a_text_field_is_compared_with_is_tidied_too(blocked, written):
    logic = {"params": {"names": [written], "limits": {written: 1}}, "let": {"vendor": "row.vendor"}}
    content = batch(
        blocked.replace("WRITTEN", written), lines=VENDOR, logic=logic, reads=[reference("listed")]
    )
    rows = [
        {"id": "a", "vendor": written},
        {"id": "b", "vendor": "Müller AG"},
        {"id": "c", "vendor": "Other"},
    ]
    result = run(content, {"lines": rows, "names": [written]}, listed=[{"name": written}])
    assert outcomes(result) == ["passed", "passed", "failed"]
    assert "tidy" not in result.verdict(0).rules[0].explanation


def test_text_that_meets_no_field_is_compared_as_it_is():
    assert outcomes(run(batch("row.v == 'a'"), [{"id": "s", "v": "a "}])) == ["failed"]


@pytest.mark.parametrize(
    "text", ["می\u200cخواهم", "👩\u200d💻", "❤\ufe0f", "a  b", "a\nb", "東京\u3000都", "#1 Supplies", "=A1"]
)
def test_what_can_be_seen_is_kept(text):
    assert tidy(text) == text


def test_a_column_is_passed_over_only_when_nothing_in_it_would_change():
    chance = random.Random(16)
    formats = [chr(code) for code in range(0x3200) if unicodedata.category(chr(code)) in ("Cf", "Zs", "Cc")]
    pieces = [*'aü|#="', "1", "E+11", "#N/A", "Err:502", "\u0308", "\u034f", "\ufe0f", "\u3164", " "]
    for _ in range(5000):
        text = "".join(chance.choices(pieces + chance.sample(formats, 2), k=chance.randint(1, 4)))
        if are_plain(["x", text, "y"]):
            assert (tidy(text), is_error(text), is_cut_off(text)) == (text, None, None)


@pytest.mark.parametrize(
    "written", ["#N/A", "#DIV/0!", "#WERT!", "#¡VALOR!", "Err:502", "1.23457E+11", "3.4012345E+017"]
)
def test_an_error_that_was_saved_as_text_is_no_text(written):
    given = text_file(id=["a"], vendor=[written])
    assert outcomes(run(batch("row.vendor != 'x'", lines=VENDOR), given)) == ["indeterminate"]
    assert outcomes(run(batch("row.vendor != 'x'", lines=VENDOR, semantics=1), given)) == ["passed"]
    content = batch("!(row.id in blocked)", reads=[reference("blocked", key="v")])
    with pytest.raises(Invalid, match="blocked: Column 'v'"):
        run(content, [{"id": "a"}], blocked=[{"v": written}])


def test_an_error_leaves_the_rest_of_an_undeclared_column_numbers():
    given = text_file(id=["a", "b"], n=["5", "#DIV/0!"])
    assert outcomes(run(batch("!has(row.n) || row.n < 9"), given)) == ["passed", "indeterminate"]


ORDERINGS = [
    "row.a <= row.b",
    "a <= row.b",
    "!(row.a.trim() > string(row.b))",
    "min(row.a, row.b) == row.a",
    "max([row.b, row.a]) == row.b",
]


@pytest.mark.parametrize("card", ORDERINGS)
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("1200", "800"),
        ("-1", "-2"),
        ("$1,200.00", "$800.00"),
        ("1.200", "800"),
        ("12%", "9%"),
        ("1 t", "900 kg"),
        ("", "800"),
        ("02/01/2027", "31/12/2026"),
        ("15 Mar 2027", "2026-12-31"),
        ("14/06/30", "14/06/64"),
        ("01/2027", "12/2026"),
        ("10:00", "9:30"),
        ("01:00 PM", "11:00 AM"),
        ("2027-01-31T09:00:00-08:00", "2027-01-31T10:00:00Z"),
        ("2027-01-31 23:00", "2027-01-31T09:00"),
        ("2027-01-31 09:00 PST", "2027-01-31 10:00 CET"),
    ],
)
def test_figures_are_not_ordered_letter_by_letter(card, a, b):
    rows, logic = [{"id": "s", "a": a, "b": b}], {"let": {"a": "row.a"}}
    [rule] = run(batch(card, logic=logic), rows).verdict(0).rules
    assert (rule.outcome, rule.reason) == ("indeterminate", "ambiguous_order")
    assert "declare the field's type" in rule.explanation
    assert outcomes(run(batch(card, logic=logic, semantics=1), rows)) == ["passed"]


@pytest.mark.parametrize("card", ORDERINGS)
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("100", "200"),
        ("10.5", "20"),
        ("A10", "A9"),
        ("Alder", "Birch"),
        ("09:30", "10:00"),
        ("2026-12-31", "2027-01-01"),
        ("2027-01", "2027-01-31T09:00:00Z"),
        ("2027-01-31T09:00:00Z", "2027-01-31T10:00:00-08:00"),
    ],
)
def test_texts_that_order_as_what_they_mean_are_ordered(card, a, b):
    rows = [{"id": "s", "a": a, "b": b}, {"id": "t", "a": b, "b": a}]
    assert outcomes(run(batch(card, logic={"let": {"a": "row.a"}}), rows)) == ["passed", "failed"]


def moment(text, semantics=2, **spec):
    lines = {"fields": {"id": "text", "v": {"type": "timestamp", **spec}}}
    content = batch("true", lines=lines, logic={"outputs": {"v": "row.v"}}, semantics=semantics)
    return run(content, [{"id": "a", "v": text}]).outputs["v"][0]


@pytest.mark.parametrize("written", ["DD/MM/YY", "DD/MM/YYYY", None])
@pytest.mark.parametrize(
    ("text", "year", "year_in_edition_1"),
    [("14/06/64", 1964, 2064), ("31/01/47", 2047, 2047), ("13/02/47", 1947, 2047), ("29/02/00", 2000, 2000)],
)
def test_a_two_digit_year_is_at_most_twenty_years_after_now(text, year, year_in_edition_1, written):
    if written is None:
        text = text.replace("/06/", "-Jun-").replace("/02/", "-Feb-").replace("/01/", "-Jan-")
    assert moment(text, format=written).startswith(str(year))
    assert moment(text, 1, format=written).startswith(str(year_in_edition_1))


@pytest.mark.parametrize(
    ("text", "written", "utc"),
    [
        ("Mar 3, 2027 11:15:00 PM PST", None, "2027-03-04T07:15:00Z"),
        ("2027-07-01 12:00 (PDT)", None, "2027-07-01T19:00:00Z"),
        ("2027-11-07 01:30 PDT", None, "2027-11-07T08:30:00Z"),
        ("2027-11-07 01:30 PST", None, "2027-11-07T09:30:00Z"),
        ("03/04/2027 12:00 PST", "MM/DD/YYYY HH:MM", "2027-03-04T20:00:00Z"),
        ("Thu 04 Mar 12:00 PST 2027", "%a %d %b %H:%M %Z %Y", "2027-03-04T20:00:00Z"),
        ("Thu 04 Mar 12:00 UTC 2027", "%a %d %b %H:%M %Z %Y", "2027-03-04T12:00:00Z"),
        ("04.03.2027 12:00", "%d.%m.%Y %H:%M %Z", "2027-03-04T20:00:00Z"),
        ("04.03.2027 12:00 CET", "%d.%m.%Y %H:%M %Z", None),
        ("2027-07-01 12:00 PST", None, None),
        ("2027-03-04 12:00 EST", None, None),
    ],
)
def test_a_zone_abbreviation_is_read_where_it_is_the_fields_own_or_utc(text, written, utc):
    assert moment(text, format=written, timezone="America/Los_Angeles") == utc


def test_edition_1_reads_no_zone_abbreviation():
    assert moment("2027-03-04 12:00 PST", 1, timezone="America/Los_Angeles") is None


@pytest.mark.parametrize("given", [[{"id": "a", "Country": "FR"}], text_file(id=["a"], Country=["FR"])])
def test_a_run_warns_of_a_column_that_no_row_has(given):
    [warning] = run(batch("!has(row.Contry) && has(row.Country)"), given).warnings
    assert "'Contry', which no row has. Did you mean 'Country'?" in warning


def test_a_run_warns_of_an_undeclared_column_of_times():
    rows = [{"id": "a", "at": None}, {"id": "b", "at": "2027-01-31T09:00:00+02:00"}]
    [warning] = run(batch("has(row.at)"), rows).warnings
    assert "'at' holds times" in warning
    assert run(batch("has(row.at)", lines={"fields": {"id": "text", "at": "timestamp"}}), rows).warnings == []


def test_a_stored_page_is_explained_as_the_whole_was_decided():
    lines = {"fields": {"id": "text", "vendor": "text", "opened": {"type": "date", "format": "DD/MM/YY"}}}
    content = batch("row.vendor == 'A' && row.opened < now", lines=lines)
    given = episode([{"id": str(n), "vendor": "A ", "opened": "14/06/64"} for n in range(5001)])
    result = run(content, given)
    frozen, verdicts = pack_episode(given), pack_matrix(result)
    fetch = (frozen.parts | verdicts.parts).__getitem__
    [stored] = explain(compile_content(content), Matrix(verdicts.root, fetch), frozen.root, [5000], fetch)
    assert (stored, stored.outcome) == (result.verdict(5000), "passed")
