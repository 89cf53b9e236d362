from dataclasses import replace
from decimal import Decimal

import pytest

from decisis.core.compare.diff import verdict_diff
from decisis.core.engine.episode import Adjudication, Episode
from decisis.core.refusals import Invalid
from tests.core.compare.histories import LIMIT, NOW, batch_app, lines, single_app


def test_a_moved_limit_shows_its_flips_and_its_rule_in_camel_case():
    episodes = [("r1", lines(a=50, b=150, c=250)), ("r2", lines(a=-1))]
    assert verdict_diff(batch_app(100), batch_app(200), iter(episodes)).model_dump() == {
        "runsCompared": 2,
        "flips": [
            {
                "runId": "r1",
                "subjectKey": "b",
                "from": "failed",
                "to": "passed",
                "fromDecision": "hold",
                "toDecision": "approve",
                "changed": ["outcome", "decision", "auto"],
            }
        ],
        "ruleDeltas": [
            {
                "ruleId": "limit",
                "name": "Stay within the limit.",
                "passesBefore": 2,
                "passesAfter": 3,
                "failsBefore": 2,
                "failsAfter": 1,
            }
        ],
        "summary": {"totalSubjects": 4, "flippedSubjects": 1},
        "warnings": [],
    }


def test_another_grouping_flips_subjects_from_and_to_absent():
    diff = verdict_diff(batch_app(), batch_app(group_by="team"), [("r", lines(a=1, t=60, b=60))])
    flips = [(flip.subject_key, flip.from_outcome, flip.to_outcome) for flip in diff.flips]
    assert flips == [("a", "passed", "absent"), ("t", "passed", "failed"), ("b", "passed", "absent")]
    diff = verdict_diff(batch_app(group_by="team"), batch_app(), [("r", lines(a=1))])
    assert (diff.flips[1].from_outcome, diff.summary.total_subjects) == ("absent", 2)


@pytest.mark.parametrize(
    ("outputs", "changed"),
    [
        ({"pay": "total * 1.00"}, []),
        ({"other": "2"}, []),
        ({"pay": "total + 1"}, [["outputs.pay"]]),
        ({"pay": "true"}, [["outputs.pay"]]),
    ],
)
def test_an_output_flips_only_when_both_sides_have_it_and_its_value_moves(outputs, changed):
    diff = verdict_diff(batch_app(outputs={"pay": "total"}), batch_app(outputs=outputs), [("r", lines(a=1))])
    assert [flip.changed for flip in diff.flips] == changed


def test_a_removed_rule_is_listed():
    (delta,) = verdict_diff(batch_app(), batch_app(cards=[LIMIT]), [("r", lines(a=1))]).rule_deltas
    assert (delta.rule_id, delta.passes_before, delta.passes_after) == ("positive", 1, 0)


def test_flips_are_capped_and_the_totals_stay_true():
    episode = lines(**{f"s{n}": 150 for n in range(700)})
    diff = verdict_diff(batch_app(100), batch_app(200), [("r1", episode), ("r2", episode)])
    assert (len(diff.flips), diff.summary.flipped_subjects) == (1000, 1400)


def test_the_adjudicator_is_withheld_on_both_sides():
    answer = Adjudication("Acme Freight", "Acme Frt", True, Decimal(1))
    episode = replace(Episode({"name": "Acme Frt"}, NOW), adjudications=(answer,))
    fuzzy = single_app("similar(input.name, 'Acme Freight', 0.9)")
    (flip,) = verdict_diff(fuzzy, single_app("true"), [("r", episode)]).flips
    assert (flip.subject_key, flip.from_outcome) == (None, "indeterminate")


def test_a_run_that_a_side_cannot_decide_is_named_and_not_counted():
    strict = single_app(input_contract={"required": ["currency"]})
    diff = verdict_diff(single_app(), strict, [("r", Episode({"amount": 1}, NOW))])
    assert diff.runs_compared == 0
    assert diff.warnings[0].startswith("The candidate could not decide run r:")


def test_an_external_version_is_refused_on_either_side():
    for sides in ((single_app(mode="external"), single_app()), (single_app(), single_app(mode="external"))):
        with pytest.raises(Invalid, match="External"):
            verdict_diff(*sides, [])
