from decimal import Decimal

import pytest

from decisis.core.engine.episode import Episode, Source
from decisis.core.tabular.table import Table
from tests.core.apps import NOW, batch, cited, reference, run, single, text_file


def first_rule(content, given, **tables):
    return run(content, given, **tables).verdict(0).rules[0]


def test_a_verdict_has_the_documented_shape():
    content = batch("row.who != 'x'", logic={"outputs": {"total": "sum(rows.map(r, r.n))"}})
    lines = [{"id": "a"}, {"id": "b", "who": "x", "n": 11.10}, {"id": "b", "who": "x", "n": 11.10}]
    assert run(content, lines).verdict(1).model_dump() == {
        "subject_key": "b",
        "outcome": "failed",
        "decision": "hold",
        "auto": False,
        "confidence": 1,
        "blocked_by": [],
        "reason_codes": [],
        "outputs": {"total": Decimal("22.2")},
        "rules": [
            {
                "rule_id": "c0",
                "outcome": "failed",
                "reason": None,
                "explanation": 'row.who is "x"',
                "evidence": [{"locator": "input:lines:1:who", "value": "x"}],
            }
        ],
    }


@pytest.mark.parametrize(
    ("card", "explanation"),
    [
        ("double <= params.limit", "double is 4; params.limit is 3"),
        ("input.gone > 1", "input.gone is missing"),
        ("input.blank > 1", "input.blank is null"),
        ("input.n / 0 > 1", "input.n / 0 divides by zero; input.n is 2"),
        ("input.n", "input.n has a value of the wrong type; input.n is 2"),
        ({"when": "input.n > 5", "require": "input.gone"}, "input.n is 2"),
        ("similar('abcd', 'abce', 0.7)", "the similarity is 0.75"),
        ("1 > 2", "1 > 2 is false"),
    ],
)
def test_an_explanation_shows_the_values_that_decided(card, explanation):
    content = single(card, logic={"params": {"limit": 3}, "let": {"double": "input.n * 2"}})
    assert first_rule(content, {"n": 2, "blank": None}).explanation == explanation


def test_the_row_that_broke_a_rule_is_the_evidence():
    rule = first_rule(batch("rows.all(r, r.n != 70)"), [{"id": 1, "n": number} for number in range(100)])
    assert (rule.explanation, cited(rule)) == ("r.n is 70", {"input:lines:70:n": 70})


def test_long_evidence_is_cut_with_a_count():
    rule = first_rule(batch("sum(rows.map(r, r.n)) > 0"), [{"id": 1, "n": 1}] * 50)
    assert (len(rule.evidence), rule.model_dump()["evidence_omitted"]) == (20, 30)


def test_a_subjects_own_cells_come_before_those_that_all_subjects_share():
    content = batch("sum(lines.map(r, r.n)) + sum(lines.map(r, r.n + r.m)) > row.n")
    rule = run(content, [{"id": number, "n": 1, "m": 1} for number in range(100)]).verdict(70).rules[0]
    assert list(cited(rule))[:2] == ["input:lines:70:n", "input:lines:0:n"]
    assert len(rule.evidence) + rule.evidence_omitted == 200


def test_a_conflict_cites_both_sides():
    rule = first_rule(batch("row.who == 'a'"), [{"id": 1, "who": who} for who in "aab"])
    assert (rule.reason, cited(rule)) == (
        "conflicting_values",
        {"input:lines:0:who": "a", "input:lines:2:who": "b"},
    )


def test_an_unreadable_cell_is_cited_as_it_arrived():
    content = batch("row.n > 1", lines={"fields": {"id": "text", "n": "number"}})
    rule = first_rule(content, text_file(id=["a"], n=["twelve"]))
    assert (rule.reason, rule.explanation) == ("invalid_value", "row.n is not a valid value")
    assert cited(rule) == {"input:lines:0:n": "twelve"}


def test_an_unknown_is_explained_once_where_it_began():
    content = batch("abs(prices[row.id].price) > 1", reads=[reference("prices", key="item")])
    result = run(content, [{"id": "a"}], prices=[{"item": "b", "price": 2}])
    assert result.verdicts[0].rules[0].explanation == 'row.id is "a"; prices[row.id] is missing'


def test_evidence_follows_rows_through_lets_and_lookups():
    content = batch(
        "rate.price > 1", reads=[reference("rates", key="k")], logic={"let": {"rate": "rates[row.id]"}}
    )
    rule = first_rule(content, [{"id": "b"}], rates=[{"k": "a", "price": 1}, {"k": "b", "price": 2}])
    assert cited(rule) == {"input:lines:0:id": "b", "ref:rates:1:price": 2}


def test_evidence_reaches_into_nested_input():
    rule = first_rule(single("input.order.items.all(i, i.n > 0)"), {"order": {"items": [{"n": 1}, {"n": 0}]}})
    assert cited(rule) == {"input:order:items:1:n": 0}


def test_another_apps_rows_are_cited_by_run_and_subject():
    earlier = Source(Table.of_rows([{"run_id": "r1", "subject_key": "L-1", "decision": "hold"}]), "app")
    content = single("seen[0].decision == 'hold'", reads=[{"name": "seen", "kind": "app", "ref": "other"}])
    assert cited(first_rule(content, Episode({}, NOW, {"seen": earlier}))) == {"app:r1:L-1:decision": "hold"}
