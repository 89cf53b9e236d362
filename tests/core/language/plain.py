"""The language for one subject at a time, in fractions, sharing only the parser with the product."""

import operator
from decimal import Decimal
from fractions import Fraction

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Unknown(Exception):
    pass


class Agreed:
    def __init__(self, rows):
        self.rows = rows

    def __getitem__(self, name):
        cells = {(type(row[name]), row[name]) if name in row else None for row in self.rows}
        if len(cells) > 1:
            raise Unknown("conflicting_values")
        return self.rows[0][name]


def lifted(value):
    return Fraction(value) if type(value) in (int, Decimal) else value


def attempt(node, names):
    try:
        return value_of(node, names)
    except Unknown as unknown:
        return unknown


def need(kinds, *values):
    if any(value is None for value in values):
        raise Unknown("null_value")
    if len(set(map(type, values))) > 1 or any(type(value) not in kinds for value in values):
        raise Unknown("type_mismatch")


def kleene(thunks, decisive):
    doubts = []
    for thunk in thunks:
        try:
            need([bool], value := thunk())
        except Unknown as unknown:
            doubts.append(unknown)
        else:
            if value is decisive:
                return decisive
    if doubts:
        raise doubts[0]
    return not decisive


def value_of(node, names):
    if node.kind == "literal":
        return lifted(node.value)
    if node.kind == "name":
        if isinstance(names[node.value], Unknown):
            raise names[node.value]
        return names[node.value]
    if node.kind in ("and", "or"):
        return kleene([lambda term=term: value_of(term, names) for term in node.children], node.kind == "or")
    if node.kind == "choice":
        need([bool], test := value_of(node.children[0], names))
        return value_of(node.children[1 if test else 2], names)
    if node.kind == "loop":
        return loop(node, names)
    values = [value_of(child, names) for child in node.children]
    return call(node.value, values) if node.kind == "call" else select(node.kind, *values)


def select(kind, container, key):
    try:
        value = container[int(key) if type(container) is list else key]
    except LookupError:
        if kind == "has":
            return False
        raise Unknown("missing_field") from None
    return value is not None if kind == "has" else value


def loop(node, names):
    items = value_of(node.children[0], names)
    thunks = [lambda item=item: value_of(node.children[1], {**names, node.variable: item}) for item in items]
    if node.value in ("all", "exists"):
        return kleene(thunks, node.value == "exists")
    if node.value == "map":
        return [thunk() for thunk in thunks]
    kept = [item for item, thunk in zip(items, thunks, strict=True) if kleene([thunk], True)]
    return kept if node.value == "filter" else len(kept) == 1


def call(name, values):
    if name in ARITHMETIC:
        need([Fraction, str] if name == "+" else [Fraction], *values)
        return ARITHMETIC[name](*values)
    if name in ORDERINGS or name in ("==", "!="):
        need([Fraction, str, bool], *values)
        return {**ORDERINGS, "==": operator.eq, "!=": operator.ne}[name](*values)
    match name, *values:
        case "%", left, right:
            need([Fraction], left, right)
            if not right:
                raise Unknown("division_by_zero")
            return left - right * int(left / right)
        case "!", value:
            need([bool], value)
            return not value
        case "== null", value, _:
            return value is None
        case "in", value, items:
            need([Fraction, str, bool], value)
            return kleene([lambda item=item: call("==", [value, item]) for item in items], True)
        case "startsWith", text, start:
            need([str], text, start)
            return text.startswith(start)
        case "sum", items:
            need([Fraction], *items)
            return sum(items, Fraction())
        case "size", items:
            return Fraction(len(items))
    assert name == "[]"
    return values
