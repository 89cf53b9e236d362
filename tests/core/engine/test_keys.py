from dataclasses import replace

import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Source
from decisis.core.engine.wanted_keys import wanted_keys
from decisis.core.external.submission import accept_outside, undecided
from decisis.core.ledger.stored_episode import pack_episode, unpack_episode
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table
from tests.core.apps import batch, episode, run, single

SEEN = {"name": "seen", "kind": "app", "ref": "other", "key": "subject_key"}
ROWS = [{"id": "a", "po": "P1", "n": 1}, {"id": "a", "po": None, "n": 1}, {"id": "b", "po": "P2", "n": 1}]


@pytest.mark.parametrize(
    ("key", "value", "spelt"),
    [
        ("input.no", " INV/7 ", "INV/7"),
        ("input.no", 7.0, "7"),
        ("['x/y', input.no]", "7", "x%2Fy/7"),
        ("input.no", " ", None),
        ("input.other", "7", None),
        ("['x', input.no]", None, None),
        ("input", "7", None),
    ],
)
def test_a_single_decision_has_its_key_or_is_indeterminate(key, value, spelt):
    [subject] = run(single("true", logic={"key": key}), {"no": value}).subjects
    assert (subject.key, subject.loose) == (spelt, spelt is None)
    assert subject.outcome == ("passed" if spelt else "indeterminate")
    outside = compile_content(single(logic={"key": key}, mode="external"))
    answer = accept_outside(outside, episode({"no": value}), {"decision": "approve"}, ["input:no"], None)
    assert (answer.keys, answer.subjects[0].outcome) == ([spelt], subject.outcome)
    assert undecided(outside, episode({"no": value})).subjects[0].loose is subject.loose


def test_rules_may_name_the_key_of_a_single_decision():
    verdict = run(single("subject_key == '7'", logic={"key": "input.no"}), {"no": 7}).verdict(0)
    assert (verdict.outcome, verdict.rules[0].evidence[0].locator) == ("passed", "input:no")


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (single("true", logic={"key": "inptu.no"}), "logic.key"),
        (single("true", logic={"key": "subject_key"}), "logic.key"),
        (batch("true", logic={"key": "row.id"}), "logic.key"),
        (single({"require": "true", "review": {"team_from": "nowhere"}}), "logic.cards[0].review.team_from"),
        (single({"require": "true", "review": {"may_set": ["x"]}}), "logic.cards[0].review.may_set"),
        (single("true", reads=[SEEN | {"version": 1}]), "contract.reads[0].version"),
        (single("true", overrides="nobody"), "overrides"),
    ],
)
def test_a_mistake_in_the_controls_names_its_place(content, place):
    with pytest.raises(Invalid) as refusal:
        compile_content(content)
    assert refusal.value.message.startswith(f"{place}: ")


@pytest.mark.parametrize(
    ("require", "keys"),
    [
        ("!(subject_key in seen)", {"a", "b"}),
        ("row.n > 100 && seen[next].outcome == 'passed'", {"a+", "b+"}),
        ("rows.all(r, r.n > 100 && has(seen[r.po]))", {"P1", "P2"}),
        ("[1].all(seen, seen == 1) && 'z' in seen", {"z"}),
        ("size(seen) < 5", None),
        ("seen.all(k, k != subject_key)", None),
        ("seen[seen[subject_key].parent].outcome == 'passed'", None),
        ("(similar(row.id, 'x', 0.9) ? 'a' : 'b') in seen", None),
    ],
)
def test_the_keys_to_fetch_are_all_that_the_rules_could_look_up(require, keys):
    logic = compile_content(batch(require, reads=[SEEN], logic={"let": {"next": "subject_key + '+'"}}))
    assert wanted_keys(logic, episode(ROWS)).get("seen") == keys


def test_a_key_that_was_not_fetched_is_never_taken_for_an_absent_one():
    fetched = replace(episode(ROWS), reads={"seen": Source(Table.of_rows([]), "app", keys={"a", "b"})})
    packed = pack_episode(fetched)

    def outcomes(require, read=SEEN):
        frozen = unpack_episode(packed.root, packed.parts.__getitem__)
        return [
            each.outcome for each in decide(compile_content(batch(require, reads=[read])), frozen).subjects
        ]

    assert outcomes("!(subject_key in seen)") == ["passed", "passed"]
    assert outcomes("!(row.n in seen)") == ["indeterminate", "indeterminate"]
    for arguments in (["!('c' in seen)"], ["size(seen) == 0"], ["size(seen) == 0", SEEN | {"key": None}]):
        with pytest.raises(Invalid) as refusal:
            outcomes(*arguments)
        assert refusal.value.reason == "read_not_frozen"
