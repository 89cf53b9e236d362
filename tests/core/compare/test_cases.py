from decimal import Decimal

import pytest

from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compare.cases import CaseRun, answer_cases, own_runs
from decisis.core.engine.episode import Episode, Source
from decisis.core.shapes import validate
from decisis.core.tabular.table import Table
from tests.core.compare.histories import NOW, answers_on, batch_app, expecting, lines, single_app


def set_of(*cases):
    return validate(AcceptanceSet, {"cases": list(cases)})


def on_own_data(logic, *cases, table=lambda read: None):
    expected = set_of(*({"name": f"case {n}", **case} for n, case in enumerate(cases)))
    return answer_cases(logic, expected, own_runs(logic, expected, NOW, table)).scorecard()


def test_a_case_is_decided_on_the_first_episode_that_holds_its_subject_and_one_in_none_is_named():
    history = [("new", lines(a=150, b=1)), ("old", lines(a=1, c=1))]
    card = answers_on(batch_app(), expecting(a="failed", c="passed", gone="passed"), history).scorecard()
    assert (card.matched, card.skipped, card.passes) == (2, 1, True)
    assert card.warnings == ["Skipped, as no data holds them: gone."]


def test_a_run_answers_only_the_cases_that_rest_on_it():
    runs = [CaseRun("new", lines(a=1, b=1), [1]), CaseRun("old", lines(a=150, b=150), [0])]
    assert answer_cases(batch_app(), expecting(a="failed", b="passed"), runs).scorecard().matched == 2


@pytest.mark.parametrize("key", [None, "input.amount"])
def test_a_decision_case_is_decided_on_its_own_run(key):
    logic = single_app(logic={"key": key, "cards": [{"id": "only", "require": "input.amount <= 100"}]})
    episodes = [("new", Episode({"amount": 1}, NOW)), ("old", Episode({"amount": 500}, NOW))]
    expected = set_of({"expected_decision": "hold", "run_id": "old"}, {"expected_decision": "approve"})
    assert answers_on(logic, expected, episodes).scorecard().matched == 2


@pytest.mark.parametrize(
    ("expects", "words"),
    [
        ({"expected_decision": "approve", "expected_outputs": {"limit": Decimal("100.0")}}, None),
        ({"expected_outcome": "passed", "expected_decision": "fast"}, ("fast", "approve")),
        ({"expected_outputs": {"limit": 1}}, ("passed, limit = 1", "passed, limit = 100")),
        ({"expected_outputs": {"one": True}}, ("passed, one = true", "passed, one = 1")),
        ({"expected_outputs": {"gone": None}}, ("passed, gone = null", "passed")),
    ],
)
def test_a_subject_may_be_held_to_a_decision_and_outputs(expects, words):
    logic = batch_app(outputs={"limit": "params.limit", "one": "1"})
    card = answers_on(logic, set_of({"subject_key": "a", **expects}), [("r", lines(a=1))]).scorecard()
    assert [each.in_words() for each in card.mismatches] == ([words] if words else [])


def test_a_case_brings_its_input_its_tables_and_its_time():
    logic = single_app(
        "input.amount <= caps[0].cap && now < timestamp('2030-01-01T00:00:00Z')",
        contract={"reads": [{"name": "caps", "kind": "reference_table", "ref": "caps"}]},
    )
    ten = {"input": {"amount": 10}}
    card = on_own_data(
        logic,
        ten | {"expected_outcome": "passed"},
        ten | {"reads": {"caps": [{"cap": 5}]}, "expected_outcome": "failed"},
        ten | {"now": "2031-01-01T00:00:00Z", "reads": {"cpas": []}, "expected_outcome": "failed"},
        table=lambda read: Source(Table.of_rows([{"cap": 50}]), "ref:caps"),
    )
    assert (card.matched, card.run_id) == (3, None)
    assert card.warnings == ["The case 'case 2' has rows for 'cpas', and the app has no such read."]


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ({"input": lines(a=1).input}, None),
        ({"input": lines(a=1, b=500).input, "subject_key": "a"}, None),
        ({"input": lines(a=1, b=500).input}, "holds 2 subjects"),
        ({"input": lines(a=1).input, "subject_key": "b"}, "holds no subject 'b'"),
        ({"input": {}}, "could not decide the case 'case 1'"),
    ],
)
def test_a_case_whose_own_data_gives_no_answer_fails_the_set(case, said):
    passes = {"expected_outcome": "passed"}
    card = on_own_data(batch_app(), {"input": lines(z=1).input} | passes, case | passes)
    assert card.passes is (said is None)
    assert said is None or said in card.warnings[0]
