from decimal import Decimal

import pytest

from decisis.core.compare.acceptance import AcceptanceSet, score
from decisis.core.refusals import Invalid
from decisis.core.shapes import validate
from decisis.core.verdicts import Subject

PASSES = {"subject_key": "a", "expected_outcome": "passed"}
OWN = {"name": "x", "input": {}, **PASSES}


def subject(key, outcome="passed", auto=True, decision="approve"):
    return Subject(key, outcome, decision, auto, Decimal(1), (), (), {}, False, key is None, None, (), {})


def scored(cases, subjects, tolerance=0):
    expected = validate(AcceptanceSet, {"tolerance": tolerance, "cases": cases})
    return score(expected, "run-1", subjects, batch=subjects[0].key is not None).model_dump()


def test_a_mismatch_pairs_the_expectation_with_the_verdict_and_an_absent_subject_is_skipped():
    cases = [
        {**PASSES, "expected_auto": True},
        {"subject_key": "b", "expected_outcome": "failed", "note": "Too dear."},
        {"subject_key": "gone", "expected_outcome": "failed"},
    ]
    assert scored(cases, [subject("a"), subject("b")]) == {
        "run_id": "run-1",
        "evaluated": 2,
        "matched": 1,
        "skipped": 1,
        "skipped_cases": [2],
        "score": Decimal("0.5"),
        "tolerance": 0,
        "pass": False,
        "mismatches": [{"subject_key": "b", "expected": "failed", "actual": "passed", "note": "Too dear."}],
        "warnings": [],
    }


@pytest.mark.parametrize(("tolerance", "passes"), [("0.7", True), ("0.69999999999999999999999999999", False)])
def test_the_tolerance_is_compared_exactly(tolerance, passes):
    cases = [{**PASSES, "subject_key": str(n)} for n in range(10)]
    subjects = [subject(str(n), "passed" if n < 3 else "failed") for n in range(10)]
    assert scored(cases, subjects, Decimal(tolerance))["pass"] is passes


def test_nothing_evaluated_never_passes():
    card = scored([PASSES], [subject("other")], tolerance=1)
    assert (card["score"], card["pass"], len(card["warnings"])) == (0, False, 1)


def test_an_auto_mismatch_shows_both_sides():
    (mismatch,) = scored([{**PASSES, "expected_auto": True}], [subject("a", auto=False)])["mismatches"]
    assert (mismatch["expected_auto"], mismatch["actual_auto"]) == (True, False)


def test_a_decision_case_is_skipped_for_other_runs_and_for_batches():
    cases = [{"expected_decision": "approve"}, {"expected_decision": "hold", "run_id": "run-2"}]
    card = scored(cases, [subject(None)])
    assert (card["matched"], card["skipped"], card["pass"]) == (1, 1, True)
    assert scored(cases, [subject("a")])["skipped"] == 2


def test_the_check_of_a_run_skips_a_case_with_its_own_data():
    assert scored([PASSES, OWN], [subject("a")])["skipped"] == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"cases": [{}]}, "cases[0]: needs either subject_key + expected_outcome, or expected_decision"),
        ({"cases": [PASSES, {"subject_key": "b"}]}, "cases[1]: needs either"),
        ({"cases": [{"expected_outcome": "passed"}]}, "cases[0]: needs either"),
        ({"cases": [{**PASSES, "input": {}}]}, "cases[0]: with input needs a name"),
        ({"cases": [{"name": "x", "input": {}}]}, "cases[0]: with input needs a name, and expected_"),
        ({"cases": [{**PASSES, "reads": {}}]}, "cases[0]: reads and now go with input"),
        ({"cases": [{**OWN, "now": "tomorrow"}]}, "cases[0].now: should be an ISO 8601 time"),
        ({"cases": [{**OWN, "run_id": "r"}]}, "cases[0]: run_id goes with"),
        ({"cases": [OWN, OWN]}, "cases[1]: repeats the name 'x' of cases[0]"),
        ({"cases": [PASSES, PASSES]}, "cases[1]: repeats the subject 'a' of cases[0]"),
        ({"cases": [{**PASSES, "expected_outcome": "ok"}]}, "cases[0].expected_outcome: should be"),
        ({"cases": [{"expected_decision": "hold"}] * 2001}, "cases: "),
        ({"cases": [PASSES], "tolerance": 2}, "tolerance: "),
    ],
)
def test_a_malformed_set_is_refused_at_its_place(body, message):
    with pytest.raises(Invalid) as refusal:
        validate(AcceptanceSet, body)
    assert refusal.value.message.startswith(message)
