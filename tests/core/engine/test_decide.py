from dataclasses import replace
from decimal import Decimal

import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.engine import evaluation, subjects
from decisis.core.engine.decide import Memo, check_input, decide
from decisis.core.engine.episode import Adjudication, Episode, Source
from decisis.core.language.evaluator import Evaluator
from decisis.core.refusals import Invalid, TooLarge
from decisis.core.tabular.table import Table
from decisis.files.tables import read_table
from tests.core.apps import NOW, batch, episode, outcomes, reference, run, single, text_file

PAY = [{"name": "pay", "outcome": "passed"}, {"name": "tell", "decision": "reject"}]


def retail(limit):
    fields = {"InvoiceNo": "text", "Quantity": "number", "UnitPrice": "number", "CustomerID": "text"}
    logic = {
        "params": {"limit": limit},
        "let": {"total": "sum(rows.map(r, r.Quantity * r.UnitPrice))"},
        "outputs": {"total": "total"},
    }
    cards = ["total <= params.limit", "rows.all(r, r.Quantity > 0)", "row.CustomerID != '17850.0'"]
    return batch(*cards, group_by="InvoiceNo", lines={"fields": fields}, logic=logic)


def test_real_invoices_give_the_published_figures(shared):
    table = [line.split("|")[1:-1] for line in (shared / "data" / "README.md").read_text().splitlines()]
    days = [[cell.strip().replace(",", "") for cell in row] for row in table if row and ".csv" in row[0]]
    assert len(days) == 5
    for name, *figures in days:
        lines = read_table((shared / "data" / "online-retail" / name).read_bytes())
        frozen = Episode({}, NOW, {"lines": Source(lines, "input:lines")})
        low, high = run(retail(500), frozen), run(retail(1000), frozen)
        flips = sum(before != after for before, after in zip(outcomes(low), outcomes(high), strict=True))
        counts = [low.summary.subjects, low.summary.passed, low.summary.failed, low.summary.indeterminate]
        assert [lines.size, *counts, sum(low.outputs["total"]), flips] == list(map(Decimal, figures))


def test_one_subjects_division_by_zero_leaves_the_others_decided():
    lines = [{"id": key, "cost": 90, "pallets": pallets} for key, pallets in enumerate([3, 0, 2])]
    assert outcomes(run(batch("row.cost / row.pallets <= 40"), lines)) == [
        "passed",
        "indeterminate",
        "failed",
    ]


FAIL = {"require": "false", "decision": "reject", "code": "F"}
REVIEW = {"require": "false", "on_fail": "review", "decision": "ask", "code": "R"}
WARN = {"require": "false", "on_fail": "warn", "code": "W"}


@pytest.mark.parametrize(
    ("cards", "outcome", "decision", "held", "review_card", "codes", "acts"),
    [
        (["true", WARN], "passed", "approve", False, None, "W", ("pay",)),
        ([{"require": "input.x", "on_fail": "warn"}], "passed", "approve", False, None, "", ("pay",)),
        (["true", "input.x"], "indeterminate", "hold", True, None, "", ()),
        (["1"], "indeterminate", "hold", True, None, "", ()),
        ([{"when": "input.x", "require": "true"}], "indeterminate", "hold", True, None, "", ()),
        (["input.x", REVIEW], "failed", "ask", True, "c1", "R", ()),
        ([REVIEW, WARN, FAIL, "input.x"], "failed", "reject", False, None, "RWF", ("tell",)),
    ],
)
def test_cards_roll_up(cards, outcome, decision, held, review_card, codes, acts):
    (subject,) = run(single(*cards, acts=PAY), {}).subjects
    assert (subject.outcome, subject.decision, subject.held) == (outcome, decision, held)
    assert (subject.review_card, subject.reason_codes, subject.acts) == (review_card, tuple(codes), acts)
    assert (subject.key, subject.loose, subject.auto) == (None, True, outcome == "passed")


def test_a_run_warns_of_subjects_to_which_no_card_applied():
    result = run(batch({"when": "row.id == 1", "require": "false"}), [{"id": 1}, {"id": 2}])
    assert result.warnings == ["No card applied to 1 of 2 subjects."]
    assert result.summary.rules[0].model_dump() == {
        "rule_id": "c0", "passed": 0, "failed": 1, "indeterminate": 0, "not_applicable": 1
    }  # fmt: skip


def test_subjects_come_in_order_with_canonical_keys_and_blank_keys_stand_alone():
    result = run(batch("true"), [{"id": 17850.0}, {"id": None}, {"id": "b"}, {"id": 17850}, {"id": " "}, {}])
    assert list(result.keys) == ["17850", "row:1", "b", "row:4", "row:5"]
    blank = result.subjects[1]
    assert (blank.outcome, blank.loose, blank.held) == ("indeterminate", True, True)
    assert not result.subjects[0].loose


def test_the_parts_of_a_key_cannot_run_together():
    result = run(batch("true", group_by=["a", "b"]), [{"a": "x/y", "b": "5%"}, {"a": "x", "b": "y/5%"}])
    assert list(result.keys) == ["x%2Fy/5%25", "x/y%2F5%25"]


def test_an_undeclared_key_column_keeps_its_leading_zeros():
    assert list(run(batch("true"), text_file(ID=["7", "007"])).keys) == ["7", "007"]


def test_no_rows_decide_nothing():
    result = run(batch("row.a > 1"), [])
    assert (result.summary.subjects, list(result.verdicts)) == (0, [])
    assert "no rows" in result.warnings[0]


def test_ceilings_and_the_output_contract_block():
    content = batch(
        "true",
        logic={"outputs": {"total": "row.total"}},
        thresholds={"ceilings": {"total": 100}},
        output_contract={"properties": {"total": {"minimum": 0}}},
        acts=PAY,
    )
    result = run(
        content, [{"id": 1, "total": 100.00}, {"id": 2, "total": 100.01}, {"id": 3}, {"id": 4, "total": -1}]
    )
    blocks = [(), ("ceilings.total",), ("ceilings.total",), ("output_contract",)]
    assert [subject.blocked_by for subject in result.subjects] == blocks
    assert [subject.acts for subject in result.subjects] == [("pay",), (), (), ()]
    assert result.subjects[2].outputs == {"total": None}
    assert (result.summary.passed, result.summary.auto) == (4, 1)


def test_confidence_is_the_lowest_of_the_cells_that_cards_read():
    ratings = [{"a": 0.95, "b": 0.1}, {"a": 0.9}, {"a": "high"}, None]
    lines = [{"id": key, "a": 1, "b": 1, "_confidence": each} for key, each in enumerate(ratings)]
    result = run(batch("total > 0 || row.b > 0", logic={"let": {"total": "sum(rows.map(r, r.a))"}}), lines)
    assert [each.confidence for each in result.subjects] == [Decimal("0.95"), Decimal("0.9"), 0, 1]
    assert [each.auto for each in result.subjects] == [True, False, False, True]


def test_a_card_that_reads_the_subject_key_is_no_surer_than_its_cells():
    rows = [{"id": "a", "_confidence": {"id": 0.4}}, {"id": "a"}, {"id": "b"}]
    result = run(batch("!(subject_key in ['paid'])"), rows)
    assert [(each.confidence, each.auto) for each in result.subjects] == [(Decimal("0.4"), False), (1, True)]


def test_a_single_decisions_input_carries_confidence():
    (subject,) = run(single("input.a > 0"), {"a": 1, "_confidence": {"a": 0.5}}).subjects
    assert subject.blocked_by == ("auto_execute_above_confidence",)


def test_doubtful_pairs_stay_open_until_the_episode_holds_an_answer():
    names = ["abcdefghiX", "abcdefghXX", "ABCDEFGH-XX", "zzz"]
    frozen = episode([{"id": key, "name": name} for key, name in enumerate(names)])
    content = batch("similar(row.name, 'abcdefghij', 0.9)", "similar('abcd', 'abce', 0.9) || true")
    before = run(content, frozen)
    assert outcomes(before) == ["passed", "indeterminate", "indeterminate", "failed"]
    assert before.open_pairs == [("abcdefghXX", "abcdefghij")]
    assert [each.confidence for each in before.subjects] == [Decimal("0.9"), 1, 1, 1]

    answer = Adjudication("abcdefghij", "abcdefghXX", True, Decimal("0.97"))
    after = run(content, replace(frozen, adjudications=(answer,)))
    assert (after.open_pairs, after.subjects[2].auto, after.subjects[2].confidence) == (
        [],
        True,
        answer.confidence,
    )


def test_a_keyed_read_maps_keys_to_rows():
    content = batch("limits[row.who].most >= 5", reads=[reference("limits", key="who")])
    lines = [{"id": key, "who": who} for key, who in enumerate(["a", "b", "c", 1])]
    result = run(content, lines, limits=[{"who": "a", "most": 5}, {"who": "b", "most": 4}, {"most": 9}])
    assert [verdict.rules[0].reason for verdict in result.verdicts] == [
        None,
        None,
        "missing_field",
        "type_mismatch",
    ]
    assert outcomes(result)[:2] == ["passed", "failed"]
    assert "1 of its rows have a blank or unreadable 'who'" in result.warnings[0]


def test_a_repeated_key_fails_the_run_even_if_no_rule_looks_it_up():
    with pytest.raises(Invalid, match=r"key 'a' .* ref:limits:0 and ref:limits:2"):
        run(single("true", reads=[reference("limits", key="k")]), {}, limits=[{"k": each} for each in "aba"])


def test_an_index_gives_the_matching_rows_or_none():
    rates = [{"c": c, "l": lane, "p": price} for c, lane, price in [("x", 1, 2), ("x", 1.0, 3), ("x", 2, 7)]]
    outputs = {"outputs": {"prices": "rates[row.c][row.l].map(r, r.p)", "known": "row.c in rates"}}
    lines = [{"id": 1, "c": "x", "l": 1}, {"id": 2, "c": "y", "l": 1}, {"id": 3, "c": "y", "l": "1"}]
    result = run(batch(reads=[reference("rates", index=["c", "l"])], logic=outputs), lines, rates=rates)
    assert result.outputs == {"prices": [[2, 3], [], None], "known": [True, False, False]}


def test_a_read_that_the_episode_lacks_fails_the_run_but_not_the_check_of_input():
    logic = compile_content(single("true", reads=[reference("rates")]))
    check_input(logic, episode({}))
    with pytest.raises(Invalid, match="rates: the episode holds no rows"):
        decide(logic, episode({}))


AMOUNTS = batch("true", lines={"fields": {"id": "text", "amount": "number"}})


@pytest.mark.parametrize(
    ("content", "given", "reason", "start"),
    [
        (AMOUNTS, episode({}), "invalid_input", "input.lines: is missing"),
        (AMOUNTS, episode({"lines": {}}), "invalid_input", "input.lines: should be a list"),
        (AMOUNTS, episode([{}, 3]), "invalid_input", "input.lines[1]: "),
        (AMOUNTS, text_file(id=["a"]), "missing_column", "lines: Column 'amount'"),
        (AMOUNTS, text_file(id=["a"], amount=["1,200"]), "ambiguous_column", "lines: "),
        (batch("true"), text_file(other=["a"]), "missing_column", "lines: Column 'id'"),
        (
            single(input_contract={"properties": {"a": {"type": "string"}}}),
            episode({"a": 1}),
            "input_contract",
            "input.a: ",
        ),
    ],
)
def test_input_that_cannot_be_read_is_refused_at_its_place(content, given, reason, start):
    with pytest.raises(Invalid) as refused:
        check_input(compile_content(content), given)
    assert (refused.value.reason, refused.value.message[: len(start)]) == (reason, start)


def test_a_file_stands_in_for_the_input_that_the_contract_requires():
    logic = compile_content(batch("true", input_contract={"required": ["lines", "week"]}))
    with pytest.raises(Invalid, match="'week' is a required"):
        check_input(logic, text_file(id=["a"]))


def test_rows_and_subjects_have_limits(monkeypatch):
    logic = compile_content(batch("true"))
    with pytest.raises(TooLarge, match="limit of 1,000,000"):
        check_input(
            logic, Episode({}, NOW, {"lines": Source(Table.of_rows([{}] * 1_000_001), "input:lines")})
        )
    monkeypatch.setattr(subjects, "MAX_SUBJECTS", 2)
    check_input(logic, episode([{"id": 1}, {"id": 1}, {}]))
    with pytest.raises(TooLarge, match="3 subjects"):
        check_input(logic, episode([{"id": 1}, {}, {}]))


def limited(low, fields=None):
    logic = {"params": {"low": low, "high": 9}, "let": {"over": "row.n > params.low"}}
    return compile_content(batch("over", "row.n < params.high", logic=logic, lines=fields))


def test_a_memo_evaluates_only_what_changed(monkeypatch):
    frozen, memo, ran = episode([{"id": 1, "n": 5}]), Memo(), []
    decide(limited(1), frozen, memo)
    original = Evaluator.run
    monkeypatch.setattr(Evaluator, "run", lambda self, node: ran.append(node.text) or original(self, node))
    assert outcomes(decide(limited(7), frozen, memo)) == ["failed"]
    assert ran == ["row.n > params.low", "over"]


def test_a_memo_forgets_for_other_fields_and_other_episodes():
    frozen, memo = episode([{"id": 1, "n": "5"}]), Memo()
    assert outcomes(decide(limited(1), frozen, memo)) == ["indeterminate"]
    assert outcomes(decide(limited(1, {"fields": {"id": "text", "n": "number"}}), frozen, memo)) == ["passed"]
    assert outcomes(decide(limited(1), episode([{"id": 1, "n": 0}]), memo)) == ["failed"]


def test_a_memo_does_not_let_a_run_past_its_steps(monkeypatch):
    frozen, memo = episode({"xs": list(range(100))}), Memo()
    logic = compile_content(single("input.xs.all(x, x >= 0)"))
    decide(logic, frozen, memo)
    monkeypatch.setattr(evaluation, "RUN_STEPS", 100)
    with pytest.raises(Invalid, match="limit of 100 steps"):
        decide(logic, frozen, memo)
