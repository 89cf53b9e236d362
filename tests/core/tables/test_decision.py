"""`logic.decision`: the decision of the subjects that pass."""

import pytest

from decisis.core import codec
from decisis.core.compiler.logic import compile_content
from decisis.core.external.submission import accept_outside
from decisis.core.refusals import Invalid
from tests.core.apps import batch, episode, run, single
from tests.core.tables.tables import subjects, table

BANDS = table([["< 10", "'approve'"], ["[10..100]", "'refer'"]])
ACTS = [{"name": "pay", "decision": "approve"}, {"name": "ask", "decision": "refer"}]


def app(*cards, decision="t", **content):
    return batch(*cards, logic={"tables": {"t": BANDS}, "decision": decision}, acts=ACTS, **content)


def test_it_decides_those_that_passed_and_an_unknown_one_holds():
    result = run(app("row.a != 20"), subjects(1, 10, 20, 101))
    assert [(s.outcome, s.decision, s.acts, s.held, s.blocked_by, s.if_passed) for s in result.subjects] == [
        ("passed", "approve", ("pay",), False, (), "approve"),
        ("passed", "refer", ("ask",), False, (), "refer"),
        ("failed", "hold", (), False, (), "refer"),
        ("indeterminate", "hold", (), True, ("decision",), None),
    ]
    assert result.summary.decisions == {"hold": 2, "approve": 1, "refer": 1}
    assert result.verdict(3).decision_explanation.endswith("no row of t matched")


@pytest.mark.parametrize("value", [5, None, " ", "x" * 201, ["approve"]])
def test_only_a_short_text_is_a_decision(value):
    [subject] = run(single(logic={"decision": "input.d"}), {"d": value}).subjects
    assert (subject.outcome, subject.decision, subject.held) == ("indeterminate", "hold", True)


def test_a_decision_from_an_unsure_cell_fires_no_act():
    [subject] = run(app(), subjects({"a": 1, "_confidence": {"a": 0.5}})).subjects
    assert (subject.blocked_by, subject.acts) == (("auto_execute_above_confidence",), ())


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ("t", {"enum": ["approve", "hold", "refer"]}),
        ("row.a > 5 ? 'escalate' : t", {"enum": ["approve", "hold", "escalate", "refer"]}),
        ("row.a > 5 ? row.given : t", {"type": "string"}),
    ],
)
def test_the_derived_contract_lists_the_decisions_where_they_are_written_out(decision, expected):
    content = compile_content(app(decision=decision)).content
    assert content.effective_output_contract()["properties"]["decision"] == expected


def test_an_act_for_a_decision_that_nothing_gives_is_warned_of():
    assert any("'ask' never fires" in each for each in compile_content(app(decision="'refre'")).warnings)
    assert not any("never fires" in each for each in compile_content(app(decision="row.given")).warnings)


def test_the_output_contract_judges_the_decision():
    contract = {"properties": {"decision": {"enum": ["approve", "hold"]}}}
    with pytest.raises(Invalid, match=r"logic\.decision: output_contract forbids"):
        compile_content(app(output_contract=contract))
    result = run(app(decision="row.a", output_contract=contract), subjects("approve", "refer"))
    assert [each.blocked_by for each in result.subjects] == [(), ("output_contract",)]


def test_a_ruling_of_other_content_is_stored_as_it_always_was():
    [ruling] = run(batch("true"), subjects(1)).rulings
    assert codec.encode(ruling) == b'[[0],"passed","approve",true,1,[],[],false,false,null,[]]'


def test_an_outside_decider_chooses_among_the_decisions_of_those_that_pass():
    logic, given = compile_content(app(mode="external")), episode(subjects(1))

    def answered(**answer):
        outcome = {"subjects": [{"subject_key": "0", **answer}]}
        [subject] = accept_outside(logic, given, outcome, ["input:lines:0:a"], None).subjects
        return subject.outcome, subject.acts

    assert answered(rule_outcomes={}, detail={"decision": "refer"}) == ("passed", ("ask",))
    with pytest.raises(Invalid, match=r"needs detail\.decision"):
        answered(rule_outcomes={"r": "passed"})
    with pytest.raises(Invalid, match="contradicts"):
        answered(rule_outcomes={"r": "failed"}, detail={"decision": "refer"})
