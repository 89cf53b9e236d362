import random
from dataclasses import replace

import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Source
from decisis.core.engine.stack import Stack, TooTall
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table
from tests.core.apps import batch, episode, reference, single, text_file

CAPS = Source(Table.of_rows([{"zone": "a", "cap": 50}, {"zone": "b", "cap": 120}]), "ref:caps", "stored")
AMOUNTS = [None, "n/a", -5, 0, 49.5, 50, 90, 120, 300]
PAY = [{"name": "pay", "outcome": "passed"}]


def some(chance, **choices):
    """A row that lacks a field now and then, and is sometimes unsure of its amount."""
    row = {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.9}
    return row | ({"_confidence": {"amount": 0.5}} if chance.random() < 0.1 else {})


def on_some_day(chance, made):
    now = f"2027-01-{chance.randint(1, 28):02}T09:00:00.000Z"
    return replace(made, now=now, reads={**made.reads, "caps": CAPS})


def assert_as_alone(content, episodes):
    logic, stack = compile_content(content), Stack(episodes)
    together, alone = stack.decide(logic), [decide(logic, each) for each in episodes]
    assert list(together.subjects) == [subject for result in alone for subject in result.subjects]
    assert list(stack.owners(together)) == [n for n, result in enumerate(alone) for _ in result.keys]


@pytest.mark.parametrize("seed", range(6))
def test_stacked_single_decisions_are_decided_as_each_is_alone(seed):
    chance = random.Random(seed)
    content = single(
        "input.amount <= caps[input.zone].cap",
        {"when": "now.getDate() > 14", "require": "half > 20", "on_fail": "review"},
        "!(input.zone in seen) && seen.all(zone, seen[zone].times < 3)",
        logic={"let": {"half": "input.amount / 2"}, "outputs": {"half": "half", "at": "now"}}
        | ({"key": "input.id"} if seed % 2 else {}),
        reads=[reference("caps", key="zone"), reference("seen", key="zone")],
        acts=PAY,
    )
    episodes = [
        episode(
            some(chance, id=["x", "y", " "], amount=AMOUNTS, zone="abc"),
            seen=[{"zone": zone, "times": chance.randrange(4)} for zone in chance.sample("abcdef", n % 3)],
        )
        for n in range(40)
    ]
    assert_as_alone(content, [on_some_day(chance, each) for each in episodes])


@pytest.mark.parametrize("seed", range(6))
def test_stacked_batches_are_decided_as_each_is_alone(seed):
    chance = random.Random(seed)
    content = batch(
        "total <= caps[row.zone].cap",
        "total * 2 <= sum(lines.map(r, r.amount)) || size(lines) < 3",
        {"require": "subject_key != input.blocked && now.getDate() < 25", "on_fail": "review"},
        lines={"fields": {"id": "text", "amount": "number", "zone": "text"}} if seed % 2 else {},
        logic={"let": {"total": "sum(rows.map(r, r.amount))"}, "outputs": {"total": "total", "row": "row"}},
        reads=[reference("caps", key="zone")],
        acts=PAY,
    )
    ids = ["x", "y", "z", ""] if seed < 4 else list(map(str, range(1000)))
    rows = [[some(chance, id=ids, amount=AMOUNTS, zone="aab") for _ in range(n % 6)] for n in range(30)]
    episodes = [episode({"lines": lines, "blocked": chance.choice("xq")}) for lines in rows]
    assert_as_alone(content, [on_some_day(chance, each) for each in episodes])


def test_each_file_of_a_stack_keeps_its_own_decimal_mark():
    content = batch(
        "true", lines={"fields": {"id": "text", "n": "number"}}, logic={"outputs": {"n": "row.n"}}
    )
    files = [text_file(id=["a", "b"], n=cells) for cells in (["1.250", "2,5"], ["1.250", "2.5"])]
    assert Stack(files).decide(compile_content(content)).values["n"] == [1250, 2.5, 1.25, 2.5]


def test_a_stack_refuses_what_one_of_its_episodes_would():
    with pytest.raises(Invalid, match="lines: is missing"):
        Stack([episode([{"id": "a"}]), episode({})]).decide(compile_content(batch("true")))


def test_a_stack_gives_up_before_a_step_limit_could_change_a_verdict():
    """Alone, the inner list is gone through once. In a stack it would be, for each item of the outer one."""
    logic = compile_content(single("input.items.all(a, a < 0 || input.items.all(b, b >= 0))"))
    long = episode({"items": list(range(1200))})
    assert decide(logic, long).rulings[0].outcome == "passed"
    with pytest.raises(TooTall):
        Stack([long, episode({"items": []})]).decide(logic)
