"""An expression as conditions, where they say all that it says."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import ValidationError

from decisis.core.language.conditions.models import (
    Aggregate,
    BooleanValue,
    Calculation,
    Comparison,
    Condition,
    ConditionGroup,
    DateValue,
    ListValue,
    NamedValue,
    NumberValue,
    Presence,
    Quantified,
    TextValue,
    TodayValue,
    Value,
)
from decisis.core.language.conditions.writing import TEXT_TESTS
from decisis.core.language.parser import ORDERINGS
from decisis.core.language.syntax import Node

T = TypeVar("T")

_OPERATORS = {each: each for each in ("==", "!=", "in", *ORDERINGS)}
_OPERATORS |= {function: operator for operator, function in TEXT_TESTS.items()}


class _NoForm(Exception):
    """A form has no way to show this."""


def read_condition(tree: Node) -> Condition | None:
    return _whole(_condition, tree)


def read_value(tree: Node) -> Value | None:
    return _whole(_value, tree)


def _whole(read: Callable[[Node], T], tree: Node) -> T | None:
    """An expression with a comment stays text, since writing it again would lose the comment."""
    in_texts = sum(node.text.count("//") for node in tree.walk() if _is_text(node) and node.text[0] != "(")
    if tree.source.count("//") > in_texts:
        return None
    try:
        return read(tree)
    except (_NoForm, ValidationError):
        return None


def _is_text(node: Node) -> bool:
    return node.kind == "literal" and type(node.value) is str


def _is_call(node: Node, name: str, arguments: int) -> bool:
    return node.kind == "call" and node.value == name and len(node.children) == arguments


def _condition(node: Node) -> Condition:
    if node.kind in ("and", "or"):
        conditions = list(map(_condition, node.children))
        return ConditionGroup(
            kind="group", join="all" if node.kind == "and" else "any", conditions=conditions
        )
    if node.kind == "loop" and node.value in ("all", "exists"):
        return Quantified(
            kind="quantified",
            quantifier="all" if node.value == "all" else "any",
            over=_named(node.children[0]),
            variable=node.variable,
            where=_condition(node.children[1]),
        )
    if node.kind == "has":
        return Presence(kind="presence", of=_selected(node), filled=True)
    if node.kind in ("name", "select"):
        return _is(node, True)
    if _is_call(node, "!", 1):
        return _negation(node.children[0])
    if node.kind == "call" and node.value in ("== null", "!= null") and node.children[0].kind == "name":
        return Presence(kind="presence", of=_named(node.children[0]), filled=node.value == "!= null")
    if node.kind == "call" and node.value in _OPERATORS and len(node.children) == 2:
        left, right = map(_value, node.children)
        operator: Any = _OPERATORS[node.value]
        return Comparison(kind="comparison", left=left, operator=operator, right=right)
    raise _NoForm


def _is(node: Node, truth: bool) -> Comparison:
    right = BooleanValue(kind="boolean", value=truth)
    return Comparison(kind="comparison", left=_named(node), operator="==", right=right)


def _negation(node: Node) -> Condition:
    if node.kind in ("name", "select"):
        return _is(node, False)
    match inner := _condition(node):
        case Presence():
            return inner.model_copy(update={"filled": not inner.filled})
        case Quantified(quantifier="any"):
            return inner.model_copy(update={"quantifier": "none"})
        case Comparison(operator="in" | "contains"):
            return inner.model_copy(update={"operator": f"not_{inner.operator}"})
    raise _NoForm


def _value(node: Node) -> Value:
    if node.kind == "literal":
        return _literal(node.value)
    if node.kind != "call":
        return _named(node)
    match node.value, node.children:
        case "[]", items:
            return ListValue(kind="list", items=list(map(_value, items)))
        case "-", [Node(kind="literal", value=number)] if type(number) in (int, Decimal):
            return NumberValue(kind="number", value=f"-{Decimal(number):f}")
        case "date", [Node(kind="name", value="now")]:
            return TodayValue(kind="today")
        case "date", [day] if _is_text(day):
            return DateValue(kind="date", value=day.value)
        case "+" | "-" | "*" | "/", [left, right]:
            return _calculation(node.value, left, right)
        case "daysBetween", [left, right]:
            return _calculation("days", left, right)
        case "abs", [difference] if _is_call(difference, "-", 2):
            return _calculation("distance", *difference.children)
        case "size", [items] if _is_call(items, "distinct", 1):
            return _aggregate("count_distinct", items.children[0])
        case "size" | "sum" | "min" | "max" | "avg", [items]:
            return _aggregate("count" if node.value == "size" else node.value, items)
    raise _NoForm


def _literal(value: object) -> Value:
    if isinstance(value, bool):
        return BooleanValue(kind="boolean", value=value)
    if isinstance(value, str):
        return TextValue(kind="text", value=value)
    if isinstance(value, int | Decimal):
        return NumberValue(kind="number", value=f"{Decimal(value):f}")
    raise _NoForm


def _named(node: Node) -> NamedValue:
    if node.kind == "name":
        return NamedValue(kind="named", name=node.value, path=[])
    if node.kind == "select":
        return _selected(node)
    raise _NoForm


def _selected(node: Node) -> NamedValue:
    container, key = _named(node.children[0]), node.children[1]
    step = key.value if _is_text(key) else _value(key)
    return NamedValue(kind="named", name=container.name, path=[*container.path, step])


def _calculation(operator: Any, left: Node, right: Node) -> Calculation:
    return Calculation(kind="calculation", operator=operator, left=_value(left), right=_value(right))


def _aggregate(function: Any, items: Node) -> Aggregate:
    bodies, variables = {}, set()
    for macro in ("map", "filter"):
        if items.kind == "loop" and items.value == macro:
            variables.add(items.variable)
            items, bodies[macro] = items.children
    if len(variables) > 1:
        raise _NoForm
    return Aggregate(
        kind="aggregate",
        function=function,
        over=_named(items),
        variable=next(iter(variables), None),
        of=_value(bodies["map"]) if "map" in bodies else None,
        where=_condition(bodies["filter"]) if "filter" in bodies else None,
    )
