"""Conditions as an expression. `reading` gives the very same conditions back."""

import re
from typing import assert_never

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
    is_plain_name,
)

TEXT_TESTS = {"contains": "contains", "starts_with": "startsWith", "ends_with": "endsWith"}
_LEVELS = {"+": 1, "-": 1, "*": 2, "/": 2}
_NUMBER, _ATOM = 3, 4
_ESCAPED = re.compile(r"['\\\x00-\x1f\x7f-\x9f\u2028\u2029]")


def write_condition(condition: Condition) -> str:
    match condition:
        case ConditionGroup(join=join, conditions=conditions):
            return (" && " if join == "all" else " || ").join(map(_member, conditions))
        case Quantified(quantifier=quantifier, over=over, variable=variable, where=where):
            loop = _loop(write_value(over), "all" if quantifier == "all" else "exists", variable, where)
            return f"!{loop}" if quantifier == "none" else loop
        case Presence(of=named, filled=filled) if named.path:
            return f"{'' if filled else '!'}has({write_value(named)})"
        case Presence(of=named, filled=filled):
            return f"{named.name} {'!=' if filled else '=='} null"
        case Comparison():
            return _comparison(condition)
    assert_never(condition)


def _member(condition: Condition) -> str:
    text = write_condition(condition)
    return f"({text})" if isinstance(condition, ConditionGroup) else text


def _comparison(comparison: Comparison) -> str:
    operator, right = comparison.operator.removeprefix("not_"), write_value(comparison.right)
    negated = operator != comparison.operator
    if operator in TEXT_TESTS:
        return f"{'!' * negated}{_operand(comparison.left, _ATOM)}.{TEXT_TESTS[operator]}({right})"
    text = f"{write_value(comparison.left)} {operator} {right}"
    return f"!({text})" if negated else text


def write_value(value: Value) -> str:
    match value:
        case NumberValue():
            return value.value
        case TextValue():
            return _quoted(value.value)
        case BooleanValue():
            return str(value.value).lower()
        case DateValue():
            return f"date('{value.value}')"
        case TodayValue():
            return "date(now)"
        case ListValue():
            return f"[{', '.join(map(write_value, value.items))}]"
        case NamedValue():
            return value.name + "".join(map(_step, value.path))
        case Aggregate():
            return _aggregate(value)
        case Calculation():
            return _calculation(value)
    assert_never(value)


def _quoted(text: str) -> str:
    escaped = _ESCAPED.sub(lambda hit: "\\" + (hit[0] if hit[0] in "'\\" else f"u{ord(hit[0]):04x}"), text)
    return f"'{escaped}'"


def _step(step: str | Value) -> str:
    if not isinstance(step, str):
        return f"[{write_value(step)}]"
    return f".{step}" if is_plain_name(step) else f"[{_quoted(step)}]"


def _loop(items: str, macro: str, variable: str | None, where: Condition) -> str:
    return f"{items}.{macro}({variable}, {write_condition(where)})"


def _aggregate(aggregate: Aggregate) -> str:
    items = write_value(aggregate.over)
    if aggregate.where:
        items = _loop(items, "filter", aggregate.variable, aggregate.where)
    if aggregate.of is None:
        return f"size({items})"
    items += f".map({aggregate.variable}, {write_value(aggregate.of)})"
    if aggregate.function == "count_distinct":
        return f"size(distinct({items}))"
    return f"{aggregate.function}({items})"


def _calculation(calculation: Calculation) -> str:
    operator, left, right = calculation.operator, calculation.left, calculation.right
    if operator == "days":
        return f"daysBetween({write_value(left)}, {write_value(right)})"
    sign = "-" if operator == "distance" else operator
    text = f"{_operand(left, _LEVELS[sign])} {sign} {_operand(right, _LEVELS[sign] + 1)}"
    return f"abs({text})" if operator == "distance" else text


def _operand(value: Value, least: int) -> str:
    """In brackets, if it binds less tightly than its place needs."""
    level = _NUMBER if isinstance(value, NumberValue) else _ATOM
    if isinstance(value, Calculation):
        level = _LEVELS.get(value.operator, _ATOM)
    return write_value(value) if level >= least else f"({write_value(value)})"
