"""Apps that are one table, and an oracle that judges a table row by row."""

import operator
from decimal import Decimal

from decisis.core.compiler.logic import compile_content
from decisis.core.unknown import Unknown
from tests.core.apps import batch, run


def table(rows, inputs=("a",), outputs=("out",), **keys):
    columns = [{"name": each, "value": f"row.{each}"} if isinstance(each, str) else each for each in inputs]
    return {"inputs": columns, "outputs": list(outputs), "rows": rows, **keys}


def app(spec, *cards, logic=None, **content):
    return batch(*cards, logic={"tables": {"t": spec}, "outputs": {"t": "t"}, **(logic or {})}, **content)


def subjects(*given):
    """A value stands for a row with that `a`."""
    return [{"id": at, **(each if isinstance(each, dict) else {"a": each})} for at, each in enumerate(given)]


def looked_up(spec, *given, **logic):
    """The table's value for each subject, or the reason why it is unknown."""
    values = run(app(spec, logic=logic), subjects(*given)).values["t"]
    return [each.reason if type(each) is Unknown else each for each in values]


def findings(spec, **logic):
    return compile_content(app(spec, logic=logic)).table_findings


_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
NUMBERS = [Decimal(half) / 2 for half in range(-1, 10)]
DOMAINS = {"number": NUMBERS, "text": ["x", "y", "z", "other"], "truth": [True, False]}


def random_cell(chance, kind):
    """Its text, and the same test as a function."""
    if chance.random() < 0.3:
        return "-", None
    tests = [_random_test(chance, kind) for _ in range(chance.choice([1, 1, 1, 2]))]
    text, negated = ", ".join(text for text, _ in tests), chance.random() < 0.15
    return f"not({text})" if negated else text, lambda value: any(each(value) for _, each in tests) != negated


def _random_test(chance, kind):
    if kind != "number":
        end = chance.choice(DOMAINS[kind][:3])
        return f"'{end}'" if kind == "text" else str(end).lower(), lambda value: value == end
    low, high, form = chance.randrange(5), chance.randrange(5), chance.random()
    if form < 0.2:
        return str(low), lambda value: value == low
    if form < 0.6:
        sign = chance.choice(list(_ORDERINGS))
        return f"{sign} {low}", lambda value: _ORDERINGS[sign](value, low)
    opening, closing = chance.choice("[(]"), chance.choice("])[")
    above, below = _ORDERINGS[">=" if opening == "[" else ">"], _ORDERINGS["<=" if closing == "]" else "<"]
    return f"{opening}{low}..{high}{closing}", lambda value: above(value, low) and below(value, high)


def random_table(chance, most_rows=6):
    """The kinds of its inputs, its rows as written, and for each row its tests and its output."""
    kinds = [chance.choice(list(DOMAINS)) for _ in range(chance.randint(1, 3))]
    cells = [[random_cell(chance, kind) for kind in kinds] for _ in range(chance.randint(1, most_rows))]
    outputs = [chance.randrange(3) for _ in cells]
    rows = [[*(text for text, _ in row), output] for row, output in zip(cells, outputs, strict=True)]
    return kinds, rows, [[test for _, test in row] for row in cells], outputs


def matching(tests, values):
    return [
        at for at, row in enumerate(tests) if all(not t or t(v) for t, v in zip(row, values, strict=True))
    ]
