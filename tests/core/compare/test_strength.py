import random
from decimal import Decimal

import pytest

from decisis.core.compare.acceptance import AcceptanceSet, score
from decisis.core.compare.cases import CaseRun
from decisis.core.compare.strength import strength
from decisis.core.engine.decide import decide
from decisis.core.refusals import Conflict
from tests.core.compare.histories import LIMIT, POSITIVE, batch_app, expecting, lines, random_lines

ODD = {
    "id": "odd",
    "when": "(size(rows) >= 2) // several lines\n && has(rows[0].amount)",
    "require": "!(rows.exists(r, r.amount == 90 || -r.amount > 4.5))",
}
CARDS = [LIMIT, POSITIVE, ODD]


def with_break(survivor):
    broken = {"id": survivor.rule_id, "when": survivor.when, "require": survivor.require}
    cards = [broken if card["id"] == survivor.rule_id else card for card in CARDS]
    return batch_app(cards=[card for card in cards if card["require"]])


@pytest.mark.parametrize("seed", range(12))
def test_each_listed_break_passes_the_set_and_fails_its_suggested_case(seed):
    chance = random.Random(seed)
    logic, episode = batch_app(cards=CARDS), random_lines(chance)
    subjects = list(decide(logic, episode).subjects)
    expected = expecting(**{each.key: each.outcome for each in chance.sample(subjects, 2)})
    survivors = strength(logic, expected, [CaseRun("r", episode)]).survivors
    assert survivors
    for survivor in survivors:
        decided = decide(with_break(survivor), episode).subjects
        suggested = AcceptanceSet(cases=[survivor.suggested_case])
        assert score(expected, "r", decided, batch=True).passes
        assert score(suggested, "r", subjects, batch=True).passes
        assert not score(suggested, "r", decided, batch=True).passes


def test_cases_on_both_sides_of_a_bound_catch_every_break():
    logic, episode = batch_app(cards=[LIMIT]), lines(low=1, at=100, over=101)
    weak = strength(logic, expecting(low="passed"), [CaseRun("r", episode)])
    assert {(each.change, each.subject_key) for each in weak.survivors} == {
        ("the card is dropped", "over"),
        ("params.limit becomes 90", "at"),
        ("params.limit becomes 110", "over"),
        ("<= becomes < in total <= params.limit", "at"),
    }
    strong = strength(logic, expecting(low="passed", at="passed", over="failed"), [CaseRun("r", episode)])
    assert (strong.breaks, strong.caught, strong.score) == (5, 5, 1)


def test_a_set_that_fails_already_has_no_strength():
    with pytest.raises(Conflict, match="does not pass"):
        strength(batch_app(), expecting(a="failed"), [CaseRun("r", lines(a=1))])


def measured(logic, expected=None):
    episode = lines(low=1, at=100, over=101)
    return strength(logic, expected or expecting(low="passed"), [CaseRun("r", episode)])


def test_a_rule_is_as_hard_to_cover_in_a_let_as_inline():
    lets = {"total": "sum(rows.map(r, r.amount))", "within": LIMIT["require"]}
    inline = measured(batch_app(cards=[LIMIT]))
    in_a_let = measured(batch_app(cards=[{"id": "limit", "require": "within"}], let=lets))
    assert (in_a_let.breaks, in_a_let.score) == (inline.breaks, inline.score) == (5, Decimal("0.2"))
    moved = next(each for each in in_a_let.survivors if each.change.startswith("params.limit becomes 90"))
    assert (moved.rule_id, moved.let["within"]) == ("limit", "total <= (90)")


@pytest.mark.parametrize(
    ("bound", "change"),
    [
        ("params.limits.t", "params.limits.t becomes 110"),
        ("params.limits[row.team]", "params.limits.t becomes 110"),
        ("max(params.tiers.map(tier, tier.cap))", "params.tiers[1].cap becomes 110"),
    ],
)
def test_a_parameter_inside_a_map_or_a_list_is_moved_too(bound, change):
    params = {"limits": {"t": 100, "other": 5}, "tiers": [{"cap": 50}, {"cap": 100}]}
    found = measured(batch_app(cards=[{"id": "limit", "require": f"total <= {bound}"}], params=params))
    assert (change, "over") in {(each.change, each.subject_key) for each in found.survivors}


def test_a_break_that_only_an_output_shows_asks_for_a_case_on_that_output():
    lets = {"total": "sum(rows.map(r, r.amount))", "fee": "total * 0.5"}
    logic = batch_app(cards=[{"id": "any", "require": "true"}], let=lets, outputs={"fee": "fee"})
    case = measured(logic).survivors[0].suggested_case
    assert (case.subject_key, case.expected_outputs) == ("at", {"fee": 50})
    assert measured(logic, AcceptanceSet(cases=[case])).score == 1


def test_cases_in_different_runs_catch_breaks_together():
    runs = [CaseRun("new", lines(low=1, at=100)), CaseRun("old", lines(over=101))]
    found = strength(batch_app(cards=[LIMIT]), expecting(low="passed", at="passed", over="failed"), runs)
    assert (found.run_ids, found.score) == (["new", "old"], 1)
