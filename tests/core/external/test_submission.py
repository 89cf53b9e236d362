from decimal import Decimal

import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.external.submission import accept_outside, package_records, subject_keys, undecided
from decisis.core.ledger.stored_explanations import explain
from decisis.core.ledger.stored_verdicts import Matrix, pack_matrix
from decisis.core.refusals import Invalid
from tests.core.apps import batch, episode, reference, single

EXTERNAL = {"mode": "external", "acts": [{"name": "pay", "outcome": "passed"}]}
ONE = compile_content(single(**EXTERNAL, thresholds={"ceilings": {"amount": 100}}))
MANY = compile_content(batch(lines={"fields": {"id": "text", "n": "number"}}, **EXTERNAL))
LINES = episode([{"id": "a", "n": "1.5", "note": "x", "_confidence": {"n": 0.8}}, {"id": "b"}])
A = {"subject_key": "a", "rule_outcomes": {"rate": "passed"}}
B = {"subject_key": "b", "rule_outcomes": {"rate": "failed", "lane": "passed"}, "detail": {"gap": 2}}


def test_the_package_holds_every_cell_with_its_locator():
    records = package_records(MANY, LINES)
    assert (len(records), subject_keys(MANY, LINES)) == (2, ["a", "b"])
    assert records[0]["record"] == {
        "id": {"value": "a", "locator": "input:lines:0:id", "confidence": 1},
        "n": {"value": Decimal("1.5"), "locator": "input:lines:0:n", "confidence": Decimal("0.8")},
        "note": {"value": "x", "locator": "input:lines:0:note", "confidence": 1},
    }
    assert [list(each["record"]) for each in records[1:9]] == [["id"]]


def test_a_single_decisions_input_is_one_record_before_its_reads():
    logic = compile_content(single(reads=[reference("rates")], **EXTERNAL))
    records = package_records(logic, episode({"n": 1}, rates=[{"p": 1}, {"p": 2}]))
    assert [(each["binding"], each["index"]) for each in records] == [
        ("input", 0),
        ("rates", 0),
        ("rates", 1),
    ]


@pytest.mark.parametrize(
    ("outcome", "confidence", "expected"),
    [
        ({"decision": "approve", "amount": 100}, None, ("passed", (), ("pay",))),
        (
            {"decision": "approve", "amount": 1},
            Decimal("0.9"),
            ("passed", ("auto_execute_above_confidence",), ()),
        ),
        ({"decision": "approve", "amount": 101}, None, ("passed", ("ceilings.amount",), ())),
        ({"decision": "hold"}, None, ("failed", (), ())),
    ],
)
def test_thresholds_apply_to_an_outside_decision(outcome, confidence, expected):
    (subject,) = accept_outside(ONE, episode({"n": 1}), outcome, ["input:n"], confidence).subjects
    assert (subject.outcome, subject.blocked_by, subject.acts) == expected


def test_a_batch_is_stored_in_the_runs_order_and_shown_as_given():
    result = accept_outside(
        MANY, LINES, {"subjects": [B, {**A, "auto": False}]}, ["input:lines:0:note"], None
    )
    packed = pack_matrix(result)
    first, second = explain(MANY, Matrix(packed.root, packed.parts.get), "unread", [0, 1], packed.parts.get)
    assert (first.subject_key, first.outcome, first.blocked_by, first.outputs) == (
        "a",
        "passed",
        ["decider"],
        {},
    )
    assert [(rule.rule_id, rule.outcome) for rule in first.rules] == [
        ("rate", "passed"),
        ("lane", "not_applicable"),
    ]
    assert (second.outcome, second.decision, second.outputs) == ("failed", "hold", {"gap": 2})


@pytest.mark.parametrize(
    ("subjects", "evidence", "start"),
    [
        ([A], ["input:lines:0:n"], "outcome.subjects: lacks 1"),
        ([A, B, A], ["input:lines:0:n"], "outcome.subjects[2].subject_key"),
        ([A, {**B, "subject_key": "z"}], ["input:lines:0:n"], "outcome.subjects[1].subject_key"),
        (
            [A, {**B, "rule_outcomes": {"rate": "ok"}}],
            ["input:lines:0:n"],
            "outcome.subjects[1].rule_outcomes.rate",
        ),
        ([A, {**B, "rule_outcomes": {}}], ["input:lines:0:n"], "outcome.subjects[1]: needs"),
        (
            [A, {**B, "detail": {"decision": "maybe"}}],
            ["input:lines:0:n"],
            "outcome.subjects[1].detail.decision",
        ),
        (
            [A, {**B, "detail": {"decision": "approve"}}],
            ["input:lines:0:n"],
            "outcome.subjects[1].detail.decision",
        ),
        ([A, B], [], "evidence: "),
        ([A, B], ["input:lines:0:n", "input:lines:1:n"], "evidence[1]"),
        ([A, B], ["input:lines:2:id"], "evidence[0]"),
        ([A, B], ["input:lines:0"], "evidence[0]"),
    ],
)
def test_a_wrong_answer_is_refused_at_its_place(subjects, evidence, start):
    with pytest.raises(Invalid) as refused:
        accept_outside(MANY, LINES, {"subjects": subjects}, evidence, None)
    assert refused.value.message.startswith(start)


def test_without_a_decider_every_subject_is_held():
    result = undecided(MANY, LINES)
    assert [(each.outcome, each.held, each.acts) for each in result.subjects] == [
        ("indeterminate", True, ())
    ] * 2


def test_a_contract_without_the_approving_decision_warns():
    contract = {"properties": {"decision": {"enum": ["pay", "refuse"]}}}
    assert (
        "logic.decisions.passed" in compile_content(single(**EXTERNAL, output_contract=contract)).warnings[0]
    )
