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
        ({"pay": "total", "other": "2"}, []),
        ({"other": "total"}, [["outputs.pay", "outputs.other"]]),
        ({}, [["outputs.pay"]]),
        ({"pay": "total + 1"}, [["outputs.pay"]]),
        ({"pay": "true"}, [["outputs.pay"]]),
    ],
)
def test_an_output_flips_when_its_value_moves_or_it_vanishes(outputs, changed):
    diff = verdict_diff(batch_app(outputs={"pay": "total"}), batch_app(outputs=outputs), [("r", lines(a=1))])
    assert [flip.changed for flip in diff.flips] == changed


def test_a_new_output_alone_is_a_warning():
    diff = verdict_diff(batch_app(), batch_app(outputs={"fee": "2"}), [("r", lines(a=1))])
    assert (diff.flips, diff.is_whole) == ([], True)
    assert diff.warnings == ["The candidate adds the output 'fee'. That alone is no flip."]


def changed(baseline, candidate, episode):
    return {
        flip.subject_key: flip.changed for flip in verdict_diff(baseline, candidate, [("r", episode)]).flips
    }


def test_paying_the_failed_instead_of_the_passed_flips_both():
    def paying(*outcomes):
        acts = [{"name": f"pay-{n}", "outcome": outcome} for n, outcome in outcomes]
        return batch_app(content={"contract": {"reads": [{"name": "lines", "kind": "input"}], "acts": acts}})

    episode = lines(a=1, b=200, c=None)
    assert changed(paying((1, "passed")), paying((1, "failed")), episode) == {"a": ["acts"], "b": ["acts"]}
    assert changed(paying((1, "passed"), (2, "passed")), paying((2, "passed"), (1, "passed")), episode) == {}


APPROVAL = {**LIMIT, "on_fail": "review", "review": {"kind": "approval", "team": "CFO"}}


@pytest.mark.parametrize(
    "card",
    [LIMIT, {**LIMIT, "on_fail": "review"}, {**APPROVAL, "review": {"kind": "approval", "team": "Interns"}}],
)
def test_an_approval_that_is_dropped_or_goes_to_others_flips_the_subjects_that_needed_it(card):
    flips = changed(batch_app(cards=[APPROVAL]), batch_app(cards=[card]), lines(a=1, b=200, c=None))
    assert flips == {"b": ["held"], "c": ["held"]}


def test_a_change_to_what_an_approval_leads_to_flips_the_subjects_that_wait_for_one():
    def app(decision, paid):
        logic = {"cards": [{**APPROVAL, "require": "false"}], "decision": decision}
        return single_app(logic=logic, contract={"acts": [{"name": "pay", "decision": paid}]})

    episode, baseline = Episode({}, NOW), app("'approve'", "approve")
    assert changed(baseline, app("'approve'", "hold"), episode) == {None: ["acts"]}
    assert changed(baseline, app("'refer'", "refer"), episode) == {None: ["held"]}
    assert changed(baseline, app("'app' + 'rove'", "approve"), episode) == {}


def test_a_team_that_an_expression_names_is_compared_by_subject():
    def routed(limit):
        review = {"kind": "approval", "team_from": "total > params.limit ? 'CFO' : 'Managers'"}
        return batch_app(limit, cards=[{**APPROVAL, "require": "total <= 10", "review": review}])

    assert changed(routed(100), routed(300), lines(a=1, b=50, c=200)) == {"c": ["held"]}


def test_a_single_decision_stays_one_subject_when_it_gets_a_key():
    def keyed(require):
        return single_app(logic={"key": "input.id", "cards": [{"id": "only", "require": require}]})

    episode = Episode({"id": "A-1", "amount": 1}, NOW)
    assert changed(single_app(), keyed("true"), episode) == {}
    assert changed(single_app(), keyed("false"), episode) == {"A-1": ["outcome", "decision", "auto"]}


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
