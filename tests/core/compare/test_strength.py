import random

import pytest

from decisis.core.compare.acceptance import AcceptanceSet, score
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
    survivors = strength(logic, expected, "r", episode).survivors
    assert survivors
    for survivor in survivors:
        decided = decide(with_break(survivor), episode).subjects
        suggested = AcceptanceSet(cases=[survivor.suggested_case])
        assert score(expected, "r", decided).passes
        assert score(suggested, "r", subjects).passes
        assert not score(suggested, "r", decided).passes


def test_cases_on_both_sides_of_a_bound_catch_every_break():
    logic, episode = batch_app(cards=[LIMIT]), lines(low=1, at=100, over=101)
    weak = strength(logic, expecting(low="passed"), "r", episode)
    assert {(each.change, each.subject_key) for each in weak.survivors} == {
        ("the card is dropped", "over"),
        ("params.limit becomes 90", "at"),
        ("params.limit becomes 110", "over"),
        ("<= becomes < in total <= params.limit", "at"),
    }
    strong = strength(logic, expecting(low="passed", at="passed", over="failed"), "r", episode)
    assert (strong.breaks, strong.caught, strong.score) == (5, 5, 1)


def test_a_set_that_fails_already_has_no_strength():
    with pytest.raises(Conflict, match="does not pass"):
        strength(batch_app(), expecting(a="failed"), "r", lines(a=1))
