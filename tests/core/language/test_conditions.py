"""Structured conditions and their expressions."""

import random
from fractions import Fraction

import pytest
from pydantic import TypeAdapter

import decisis
from decisis.core.language.conditions.models import Condition, Value
from decisis.core.language.conditions.reading import read_condition, read_value
from decisis.core.language.conditions.writing import write_condition, write_value
from decisis.core.language.parser import parse

CONDITION, VALUE = TypeAdapter(Condition), TypeAdapter(Value)
TEXTS = [
    "",
    "IT",
    "in",
    "null",
    "Total (EUR)",
    "it's",
    'a"b',
    "a\\",
    "\n\t\0",
    "http://x",
    "größe",
    "😀",
    "'''",
]
OPERATORS = [
    "==",
    "!=",
    "<",
    "<=",
    ">",
    ">=",
    "in",
    "not_in",
    "contains",
    "not_contains",
    "starts_with",
    "ends_with",
]


class Drawn:
    """Conditions as JSON, as a form would send them."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def some(self, make, least=0):
        return [make() for _ in range(self.random.randint(least, 3))]

    def number(self):
        whole, places = self.random.randrange(10 ** self.pick([1, 4, 19])), self.pick([0, 0, 2, 19])
        fraction = f".{self.random.randrange(10 ** self.pick([1, places])):0{places}}" if places else ""
        return {"kind": "number", "value": f"{self.pick(['', '', '-'])}{whole}{fraction}"}

    def named(self, depth):
        steps = self.some(lambda: self.value(depth - 1) if depth > 0 and self.pick([0, 1]) else self.text())
        path = [step["value"] if step["kind"] == "text" else step for step in steps]
        return {
            "kind": "named",
            "name": self.pick(["row", "r", "params", "now", "date", "size"]),
            "path": path,
        }

    def text(self):
        return {"kind": "text", "value": self.pick(TEXTS)}

    def value(self, depth):
        kind = self.pick(range(10 if depth > 0 else 6))
        if kind < 6:
            fixed = [{"kind": "today"}, {"kind": "date", "value": "2027-01-31"}]
            fixed.append({"kind": "boolean", "value": self.pick([True, False])})
            return [*fixed, self.number(), self.text(), self.named(depth)][kind]
        if kind == 6:
            return {"kind": "list", "items": self.some(lambda: self.value(depth - 1))}
        if kind == 7:
            function = self.pick(["sum", "min", "max", "avg", "count", "count_distinct"])
            of = None if function == "count" else self.value(depth - 1)
            where = self.pick([None, self.condition(depth - 1)])
            parts = {"over": self.named(depth - 1), "variable": "r" if of or where else None}
            return {"kind": "aggregate", "function": function, "of": of, "where": where} | parts
        sides = {"left": self.value(depth - 1), "right": self.value(depth - 1)}
        return {"kind": "calculation", "operator": self.pick([*"+-*/", "days", "distance"])} | sides

    def condition(self, depth):
        kind = self.pick(range(5 if depth > 0 else 3))
        if kind < 2:
            sides = {"left": self.value(depth), "right": self.value(depth - 1)}
            return {"kind": "comparison", "operator": self.pick(OPERATORS)} | sides
        if kind == 2:
            return {"kind": "presence", "of": self.named(depth), "filled": self.pick([True, False])}
        if kind == 3:
            parts = {"over": self.named(depth - 1), "variable": "r", "where": self.condition(depth - 1)}
            return {"kind": "quantified", "quantifier": self.pick(["all", "any", "none"])} | parts
        members = self.some(lambda: self.condition(depth - 1), 2)
        return {"kind": "group", "join": self.pick(["all", "any"]), "conditions": members}


def test_every_condition_that_is_written_is_read_back_the_same():
    for seed in range(600):
        given = Drawn(seed).condition(3)
        expression = write_condition(CONDITION.validate_python(given))
        assert read_condition(parse(expression)).model_dump() == given, expression


def test_every_value_that_is_written_is_read_back_the_same():
    for seed in range(400):
        given = Drawn(seed).value(3)
        expression = write_value(VALUE.validate_python(given))
        assert read_value(parse(expression)).model_dump() == given, expression


def test_a_written_calculation_has_the_exact_value_of_its_tree():
    def tree(drawn, depth):
        if not depth:
            return (number := drawn.number()), Fraction(number["value"])
        (left, a), (right, b) = tree(drawn, depth - 1), tree(drawn, drawn.pick(range(depth)))
        results = {"+": a + b, "-": a - b, "*": a * b, "distance": abs(a - b)}
        operator = drawn.pick(list(results))
        return {"kind": "calculation", "operator": operator, "left": left, "right": right}, results[operator]

    trees = {f"n{seed}": tree(Drawn(seed), 2) for seed in range(100)}
    outputs = {name: write_value(VALUE.validate_python(given)) for name, (given, _) in trees.items()}
    decided = decisis.load({"logic": {"outputs": outputs}}).decide({}).verdicts[0].outputs
    assert {name: Fraction(each) for name, each in decided.items()} == {
        name: exact for name, (_, exact) in trees.items()
    }


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("(total<=params.limit)", "total <= params.limit"),
        ('row["Total"] > 2.5e3', "row.Total > 2500"),
        ("row.urgent && !row.paid", "row.urgent == true && row.paid == false"),
        ("rows.map(x, x.a > 0, x.b).sum() > 0x10", "sum(rows.filter(x, x.a > 0).map(x, x.b)) > 16"),
        (
            "caps[row.vendor].cap >= 0.1000000000000000055511",
            "caps[row.vendor].cap >= 0.1000000000000000055511",
        ),
    ],
)
def test_other_spellings_of_a_condition_are_read(typed, written):
    assert write_condition(read_condition(parse(typed))) == written


@pytest.mark.parametrize(
    "expression",
    [
        "a > 1 // as agreed",
        "a == ('x' // why\n)",
        "a ? b : c",
        "row.a == null",
        "a in [1, null]",
        "!(a > 1)",
        "!rows.all(r, r.a > 1)",
        "sum(rows.filter(a, a.x > 0).map(b, b.x)) > 1",
        "size(rows.map(r, r.a)) > 1",
        "similar(a, b, 0.9)",
        "a > date('2027-01-31T09:00:00Z')",
    ],
)
def test_what_a_form_cannot_say_stays_text(expression):
    assert read_condition(parse(expression)) is None
