import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from decisis.core.engine.episode import Source
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table
from tests.core.apps import batch, episode, exact, single, text_file
from tests.facts.backtesting import result_of
from tests.harness import random_histories as histories
from tests.harness.backtests import figures, moves, one_by_one

SMALL, ANY = batch("row.amount <= 100"), batch("true")
AMOUNT = {"amount": "row.amount"}


def lines(**amounts):
    return episode([{"id": key, "amount": amount} for key, amount in amounts.items()])


@pytest.mark.parametrize("seed", range(9))
def test_a_backtest_equals_deciding_each_run_by_itself_however_history_is_cut(seed, monkeypatch):
    chance, kind, latest = random.Random(seed), histories.KINDS[seed % 3], seed % 4 > 0
    monkeypatch.setattr("decisis.core.backtest.comparison.STACK_ROWS", chance.choice([1, 7, 2000]))
    monkeypatch.setattr("decisis.core.backtest.facts._SUBJECTS_AT_ONCE", chance.choice([3, 1000]))
    old, options = histories.content(kind, 100), histories.changed(chance)
    new = exact(histories.content(kind, 60, **options))
    episodes = list(map(episode, histories.inputs(chance, kind, 40)))
    bad = {f"s{n}": n % 3 == 0 for n in range(8)}
    values = [0, 60, 75.25, 500]
    result = result_of(
        old,
        new,
        episodes,
        cuts=sorted(chance.sample(range(40), 2)),
        known=bad.items(),
        count="latest" if latest else "every",
        sweep={"param": "limit", "values": values},
        **histories.QUESTION,
    )
    assert figures(result) == one_by_one(old, new, episodes, latest=latest, bad=bad)
    for value, point in zip(values, result["sweep"]["points"], strict=True):
        moved = exact(histories.content(kind, value, **options))
        alone = one_by_one(old, moved, episodes, latest=latest, bad=bad)
        by_decision = {}
        for (_, _, decision), (subjects, _, amount, _, labelled, are_bad) in alone["moves"].items():
            own = {"subjects": subjects, "sum": amount, "labelled": labelled, "bad": are_bad}
            by_decision.setdefault(decision, Counter()).update(own)
        assert by_decision == {
            decision: Counter(
                subjects=count, sum=point["sums"]["amount"][decision]["sum"], **point["labels"][decision]
            )
            for decision, count in point["decisions"].items()
        }
        assert point["flipped"] == alone["flipped"]
        assert point["flips"] == one_by_one(new, moved, episodes, latest=latest)["flipped"]
        for rule in point["rules"]:
            rule_id = rule.pop("rule_id")
            assert rule == {outcome: alone["cards"]["to", rule_id, outcome] for outcome in rule}


@pytest.mark.parametrize(
    "amounts",
    [
        ["0.1", "0.2", "-0.05"],
        ["9" * 38, "9" * 38, "-1"],
        ["0." + "3" * 37, "12345678901234567890.5"],
        ["1e100", "1e-100", "-2.5E+3"],
    ],
)
def test_a_sum_is_exact_whether_or_not_a_decimal_column_could_hold_it(amounts):
    given = lines(**{f"s{n}": Decimal(each) for n, each in enumerate(amounts)})
    [move] = result_of(ANY, ANY, [given], sum=AMOUNT)["moves"]
    assert Fraction(move["sums"]["amount"]["to"]) == sum(map(Fraction, amounts))


def test_what_is_no_number_is_counted_as_unknown_and_adds_nothing():
    result = result_of(ANY, ANY, [lines(a=1, b="7", c=True, d=None)], sum=AMOUNT)
    assert result["moves"][0]["sums"] == {"amount": {"from": 1, "to": 1, "unknown": 3}}
    assert result["warnings"] == ["sum.amount gives no number for 3 of 4 subjects."]


def test_a_measure_may_name_a_column_that_fields_leaves_out_or_an_output():
    content = batch(
        "size(row) == 2",
        lines={"fields": {"id": "text", "n": "number"}},
        logic={"let": {"twice": "row.n * 2"}, "outputs": {"thrice": "row.n * 3"}},
    )
    file = text_file(id=["a", "b"], n=["1", "2"], Fee=["0,5", "1,25"], Zone=["x", None])
    sums = {"fee": "row.fee", "both": "twice + sum(rows.map(r, r.Fee))", "output": "thrice"}
    result = result_of(content, content, [file, file], sum=sums, by={"zone": "row.Zone", "odd": "row.Zoen"})
    assert moves(result) == {("approve", "approve"): (2, Decimal("1.75"), Decimal("7.75"), 9)}
    assert [each["value"] for each in result["segments"]["zone"]] == ["x", None]
    assert result["warnings"] == ["by.odd is unknown for every subject."]


def test_segments_follow_the_baseline_and_keep_their_types():
    old, new = (batch("true", logic={"let": {"kind": source}}) for source in ("row.amount", "'other'"))
    result = result_of(old, new, [lines(a=1, b=1.0, c=True, d="1", e=[1])], by={"kind": "kind"})
    found = [(each["value"], each["subjects"]) for each in result["segments"]["kind"]]
    assert repr(found) == repr([(1, 2), ("1", 1), ([1], 1), (True, 1)])


def test_too_many_segments_are_cut_to_those_with_the_most_flips(monkeypatch):
    monkeypatch.setattr("decisis.facts.totals.MAX_SEGMENTS", 1)
    result = result_of(SMALL, ANY, [lines(a=1, b=500, c=2)], by={"key": "subject_key"})
    assert [each["value"] for each in result["segments"]["key"]] == ["b"]
    assert result["warnings"] == ["by.key has 3 segments. The 1 with the most flips are listed."]


def test_a_sum_that_only_one_side_can_compute_is_unknown_on_the_other():
    new = batch("true", logic={"let": {"fee": "row.amount / 4"}})
    result = result_of(ANY, new, [lines(a=1)], sum={"fee": "fee"})
    assert result["moves"][0]["sums"]["fee"] == {"from": 0, "to": Decimal("0.25"), "unknown": 1}
    assert result["warnings"][0].startswith("sum.fee is unknown for the baseline: line 1, column 1: unknown")


@pytest.mark.parametrize(
    ("question", "said"), [({"sum": {"x": "totl"}}, "sum.x: "), ({"by": {"x": "1 +"}}, "by.x: ")]
)
def test_a_measure_that_does_not_compile_is_refused_at_its_place(question, said):
    with pytest.raises(Invalid, match=f"^{said}"):
        result_of(ANY, ANY, [], **question)


def test_subjects_that_only_one_side_has_move_from_or_to_absent():
    rows = [{"id": "a", "team": "t", "amount": 1}, {"id": "b", "team": "t", "amount": 2}]
    total = {"amount": "sum(rows.map(r, r.amount))"}
    result = result_of(
        ANY, batch("true", group_by="team"), [episode(rows)] * 2, sum=total, by={"t": "row.team"}
    )
    assert [
        (each["from"], each["to"], each["subjects"], each["sums"]["amount"]) for each in result["moves"]
    ] == [
        ("absent", "approve", 1, {"from": 0, "to": 3, "unknown": 0}),
        ("approve", "absent", 2, {"from": 3, "to": 0, "unknown": 0}),
    ]
    assert [(each["value"], each["flipped"]) for each in result["segments"]["t"]] == [("t", 3)]


def test_a_run_that_a_side_cannot_decide_is_counted_and_named_and_spoils_no_other():
    strict = single("true", input_contract={"required": ["currency"]})
    episodes = [episode({"currency": "EUR"} if number != 13 else {}) for number in range(30)]
    result = result_of(single("true"), strict, episodes)
    assert (result["runs"], result["undecided_runs"], result["subjects"]) == (30, 1, 29)
    assert [(each["run_id"], each["sides"]) for each in result["undecided"]] == [("r13", ["candidate"])]
    assert result["warnings"][0].startswith("The candidate could not decide run r13: ")


def test_a_key_that_the_run_did_not_fetch_is_never_taken_for_an_absent_one():
    def checking(key):
        return single(
            f"!({key} in seen)", reads=[{"name": "seen", "kind": "app", "ref": "x", "key": "subject_key"}]
        )

    def run(**given):
        fetched = Source(Table.of_rows([]), "app", keys=frozenset([given["id"]]))
        return replace(episode(given), reads={"seen": fetched})

    episodes = [run(id="a", order="a"), run(id="b", order="c"), run(id="d", order="d")]
    result = result_of(checking("input.id"), checking("input.order"), episodes)
    assert moves(result) == {("approve", "approve"): (2,)}
    assert [(each["run_id"], each["reason"]) for each in result["undecided"]] == [("r1", "read_not_frozen")]


def test_runs_too_costly_to_stack_are_decided_alone():
    costly = "input.items.all(a, a < 0 || input.items.all(b, b >= 0))"
    episodes = [episode({"items": list(range(count))}) for count in (3, 900, 2, 1)]
    assert moves(result_of(single(costly), single("false"), episodes)) == {("approve", "hold"): (4,)}


def test_the_two_sides_may_be_of_different_editions():
    old, new = (
        batch("row.name != 'Blocked Ltd'", lines={"fields": {"id": "text", "name": "text"}}, semantics=n)
        for n in (1, 2)
    )
    episodes = [episode([{"id": key, "name": "Blocked\u00a0Ltd"}]) for key in "ab"]
    assert moves(result_of(old, new, episodes)) == {("approve", "hold"): (2,)}


def test_no_history_gives_an_empty_result():
    result = result_of(SMALL, ANY, [], sum=AMOUNT, by=AMOUNT)
    assert (result["subjects"], result["moves"], result["segments"]) == (0, [], {"amount": []})
