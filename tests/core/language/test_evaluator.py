import random
from collections import Counter

import pytest

from decisis.core.language import macros
from decisis.core.language.parser import parse
from decisis.core.refusals import Invalid
from tests.core.apps import batch, exact, outcomes, reference, run, single
from tests.core.language import plain


class Writer:
    """Writes random expressions, mostly well typed."""

    def __init__(self, chance, lets):
        self.chance, self.lets = chance, lets

    def write(self, kind, depth, rows=("row",)):
        if kind != "rows" and self.chance.random() < 0.03:
            kind = self.chance.choice(["number", "text", "truth"])
        row, new = self.chance.choice(rows), self.chance.choice(["r", "s"])
        leaves = {
            "number": [
                f"{row}.a",
                f"{row}.b",
                f"{row}.a",
                "2",
                "0.5",
                "params.limit",
                "rows[1].a",
                *self.lets,
            ],
            "text": [f"{row}.t", f"{row}.t", "'x'", "subject_key"],
            "truth": [f"{row}.f", f"has({row}.a)", f"({row}.b == null)", "true"],
            "rows": ["rows", "rows", "rates"],
        }
        if depth == 0 or (kind == "rows" and self.chance.random() < 0.7):
            return self.chance.choice(leaves[kind])
        head, *parts = self.chance.choice(FORMS[kind]).replace("VAR", new).split("$")
        for part in parts:
            inner = (*rows, new) if part[0].isupper() else rows
            wanted = {"n": "number", "t": "text", "b": "truth", "r": "rows"}[part[0].lower()]
            head += self.write(wanted, self.chance.randrange(depth), inner) + part[1:]
        return head if kind == "rows" else f"({head})"


# $n, $t, $b and $r stand for a number, a text, a truth and rows; in capitals they may use VAR.
FORMS = {
    "number": [
        "$n + $n",
        "$n - $n",
        "$n * $n",
        "$n % $n",
        "$b ? $n : $n",
        "sum($r.map(VAR, $N))",
        "size($r)",
    ],
    "text": ["$t + $t", "$b ? $t : $t"],
    "rows": ["$r.filter(VAR, $B)"],
    "truth": [
        *["$n < $n", "$n >= $n", "$n == $n", "$t != $t", "$b && $b", "$b || $b || $b", "!$b"],
        *["$n in [1, 2]", "$t in [$t, 'xy']", "$n in $r.map(VAR, $N)", "($t).startsWith($t)"],
        *["$r.all(VAR, $B)", "$r.exists(VAR, $B)", "$r.exists_one(VAR, $B)"],
    ],
}
CELLS = {"a": [0, 1, 2, -3, 2.5], "b": [1, 1.0, 0.25], "t": ["x", "xy"], "f": [True, False]}


def random_rows(chance, keys, gaps, strays):
    rows = []
    for key in keys:
        row = {name: chance.choice(values) for name, values in CELLS.items()}
        for name in CELLS:
            if chance.random() < strays:
                row[name] = chance.choice([True, 1, "1"])
            if chance.random() < gaps:
                row[name] = None
            if chance.random() < gaps:
                del row[name]
        rows.append({"id": f"x{key}", **row})
    return exact(rows)


def plain_card(card, names):
    when = plain.attempt(parse(f"({card['when']}) && true"), names)
    value = plain.attempt(parse(f"({card['require']}) && true"), names) if when is True else when
    if isinstance(value, plain.Unknown):
        return "indeterminate", value.args[0]
    return ("not_applicable" if when is False else "passed" if value else "failed"), None


@pytest.mark.parametrize("seed", range(30))
def test_columns_give_what_one_subject_at_a_time_gives(seed, monkeypatch):
    monkeypatch.setattr(macros, "MOST_LANES", 7 if seed % 2 else 1000)
    chance = random.Random(seed)
    let, writer = Writer(chance, []).write("number", 3), Writer(chance, ["v"])
    cards = [{"when": chance.choice(["true", writer.write("truth", 2)])} for _ in range(12)]
    cards = [{**card, "require": writer.write("truth", 4)} for card in cards]
    keys = range(15) if seed % 3 else chance.choices(range(12), k=24)
    gaps, strays = chance.choice([(0, 0), (0.08, 0), (0.05, 0.05)])
    lines, rates = random_rows(chance, keys, gaps, strays), random_rows(chance, range(3), gaps, 0)
    logic = {"params": {"limit": 2}, "let": {"v": let}}

    result = run(batch(*cards, logic=logic, reads=[reference("rates")]), lines, rates=rates)

    lines, rates = ([{k: plain.lifted(v) for k, v in row.items()} for row in each] for each in (lines, rates))
    seen = Counter()
    for verdict in result.verdicts:
        rows = [row for row in lines if row["id"] == verdict.subject_key]
        names = {"rows": rows, "row": plain.Agreed(rows), "rates": rates, "subject_key": verdict.subject_key}
        names["params"] = {"limit": plain.lifted(2)}
        names["v"] = plain.attempt(parse(let), names)
        for card, rule in zip(cards, verdict.rules, strict=True):
            assert (rule.outcome, rule.reason) == plain_card(card, names), (card, rows)
            seen[rule.outcome] += 1
    assert seen["passed"] + seen["failed"] > 0


def doubling(first, step, times):
    lets = {f"v{number + 1}": step.replace("@", f"v{number}") for number in range(times)}
    return single(f"v{times} == v{times}", logic={"let": {"v0": first, **lets}})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (doubling("1.1", "@ * @", 30), "number_out_of_range"),
        (doubling("'ab'", "@ + @", 60), "cost_exceeded"),
        (doubling("'aaaa'", "@.replace('a', @)", 20), "cost_exceeded"),
        (doubling("[1]", "@ + @", 60), "cost_exceeded"),
        (doubling("[1]", "[1, 2, 3, 4, 5, 6, 7, 8].map(x, @)", 30), "cost_exceeded"),
        (doubling("1", "[[[[[[[[[[@]]]]]]]]]]", 150), "cost_exceeded"),
    ],
)
def test_a_value_that_grows_without_end_is_unknown(content, reason):
    assert run(content, {}).verdict(0).rules[0].reason == reason


def test_a_subject_past_its_steps_is_indeterminate_and_the_others_go_on():
    lines = [{"id": "long", "n": number} for number in range(1000)] + [{"id": "short", "n": 1}]
    result = run(batch("rows.all(a, rows.all(b, a.n + b.n >= 0)) || true"), lines)
    assert outcomes(result) == ["indeterminate", "passed"]
    assert [verdict.rules[0].reason for verdict in result.verdicts] == ["cost_exceeded", None]


def test_a_quadratic_join_is_refused_with_advice():
    lines = [{"id": number} for number in range(10_000)]
    with pytest.raises(Invalid, match=r"card 'c0': .* steps\. Give `key` or `index`") as refused:
        run(batch("lines.exists_one(other, other.id == row.id)"), lines)
    assert refused.value.reason == "cost_exceeded"


def test_a_term_that_no_subject_changes_is_paid_for_once():
    lines = [{"id": number} for number in range(10_000)]
    result = run(batch("row.id < max(lines.map(each, each.id)) && row.id in lines.map(each, each.id)"), lines)
    assert (result.summary.passed, result.summary.failed) == (9999, 1)
