"""FEEL's dates, times and durations, its operators, and the built-in functions that have an equal here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

from decisis.core import codec
from decisis.core.language.times import timestamp
from decisis.importers.faults import Malformed, Untranslatable
from decisis.importers.terms import (
    ANY,
    BOOLEAN,
    LIST,
    NULL,
    NUMBER,
    TEXT,
    Kinds,
    Term,
    binary,
    call,
    choice,
    literal,
    method,
    negation,
    negative,
)

DATE, DATE_TIME, TIME, DURATION, MONTHS = (
    frozenset([name]) for name in ("date", "date and time", "time", "duration", "months")
)
"""A time of day is a timestamp on 1 January 1970, and years and months are a number of months."""

_DAYS = re.compile(
    r"(-?)P(?=.)(?:([0-9]{1,6})D)?(?:T(?=.)(?:([0-9]{1,9})H)?(?:([0-9]{1,9})M)?(?:([0-9.]{1,12})S)?)?"
)
_YEARS = re.compile(r"(-?)P(?=.)(?:([0-9]{1,4})Y)?(?:([0-9]{1,6})M)?")
_TIME_DAY = "1970-01-01T"
_PARTS = {"year": "getFullYear", "day": "getDate", "hour": "getHours", "minute": "getMinutes"}


def typed(term: Term, kinds: Kinds) -> Term:
    """A value of the input, where dates and times come as text."""
    if kinds == DATE:
        return call("date", DATE, term)
    if kinds in (DATE_TIME, TIME):
        return call("timestamp", kinds, _on_first_day(term) if kinds == TIME else term)
    if kinds in (DURATION, MONTHS):
        raise Untranslatable("a duration cannot be read from the input")
    return replace(term, kinds=kinds)


def _on_first_day(time: Term) -> Term:
    return literal(_TIME_DAY + time.value) if time.constant else binary(literal(_TIME_DAY), "+", time, TEXT)


def as_output(term: Term) -> Term:
    """Dates, times and durations are spelt as FEEL spells them."""
    if not term.kinds & (DATE | TIME | DURATION | MONTHS):
        return term
    if len(kinds := term.kinds - NULL.kinds) > 1:
        raise Untranslatable("it gives a date, a time or a duration only some of the time")
    text = call("string", TEXT, term)
    if kinds in (DATE, TIME):
        return method(text, "substring", TEXT, *map(literal, (0, 10) if kinds == DATE else (11, 19)))
    size = call("string", TEXT, call("abs", kinds, term))
    if kinds == MONTHS:
        below, size = binary(term, "<", literal(0)), binary(size, "+", literal("M"), TEXT)
    else:
        below, size = method(text, "startsWith", BOOLEAN, literal("-")), method(size, "upperAscii", TEXT)
    lead = "P" if kinds == MONTHS else "PT"
    return binary(choice(below, literal(f"-{lead}"), literal(lead)), "+", size, TEXT)


def temporal(text: str) -> Term:
    """The value of `@"…"`."""
    function = (
        "duration"
        if "P" in text[:2]
        else "date and time"
        if "T" in text
        else "time"
        if ":" in text
        else "date"
    )
    return BUILT_IN[function]([literal(text)])


def arithmetic(left: Term, operator: str, right: Term) -> Term:
    sides = (left.kinds, right.kinds)
    if operator == "**":
        return call("pow", NUMBER, left, right)
    if sides[0] in (MONTHS, DURATION) and sides[1] in (DATE, DATE_TIME) and operator == "+":
        return arithmetic(right, operator, left)
    if sides[0] in (DATE, DATE_TIME) and operator in "+-":
        if sides[1] == MONTHS:
            return call("addMonths", left.kinds, left, right if operator == "+" else negative(right))
        if sides[1] == DURATION:
            moved = binary(left, operator, right, left.kinds)
            return call("date", DATE, moved) if left.kinds == DATE else moved
    if operator == "-" and sides[0] == sides[1] in (DATE, DATE_TIME, TIME):
        return binary(left, operator, right, DURATION)
    if operator in "+-" and sides[0] == sides[1] in (DURATION, MONTHS):
        return binary(left, operator, right, left.kinds)
    if (left.kinds | right.kinds) & (DATE | DATE_TIME | TIME | DURATION | MONTHS):
        raise Untranslatable(f"'{operator}' between these dates, times or durations has no equal here")
    return binary(left, operator, right, left.kinds & right.kinds & (NUMBER | TEXT) or NUMBER)


def part(value: Term, name: str) -> Term | None:
    """A property of a date, a time or a duration. Nothing for any other value."""
    if value.kinds == DURATION and name == "days":
        return call("int", NUMBER, binary(method(value, "getHours", NUMBER), "/", literal(24), NUMBER))
    if value.kinds == DATE and name == "month":
        return binary(method(value, "getMonth", NUMBER), "+", literal(1), NUMBER)
    if value.kinds == DATE and name in _PARTS:
        return method(value, _PARTS[name], NUMBER)
    if value.kinds in (DATE, DATE_TIME, TIME, DURATION, MONTHS):
        raise Untranslatable(f"'{name}' of a {next(iter(value.kinds))} has no equal here")
    return None


def _moment(kinds: Kinds) -> Callable[[Sequence[Term]], Term]:
    def convert(arguments: Sequence[Term]) -> Term:
        [value] = arguments
        if value.kinds == kinds:
            return value
        if not value.kinds & TEXT:
            raise Untranslatable(f"only a text can be made a {next(iter(kinds))} here")
        if value.constant:
            try:
                timestamp(_TIME_DAY + value.value if kinds == TIME else value.value)
            except (ValueError, OverflowError):
                raise Untranslatable(f"{value.text} is not an ISO 8601 {next(iter(kinds))}") from None
        return typed(value, kinds)

    return convert


def _duration(arguments: Sequence[Term]) -> Term:
    [value] = arguments
    if not (value.constant and value.kinds == TEXT):
        raise Untranslatable("a duration must be written out")
    if found := _YEARS.fullmatch(value.value):
        return Term(f"{found[1]}{int(found[2] or 0) * 12 + int(found[3] or 0)}", MONTHS, level=0)
    if not (found := _DAYS.fullmatch(value.value)) or (found[5] or "").count(".") > 1 or found[5] == ".":
        raise Malformed(f"{value.text} is not an ISO 8601 duration")
    amounts = {"h": int(found[2] or 0) * 24 + int(found[3] or 0), "m": int(found[4] or 0), "s": found[5] or 0}
    text = "".join(f"{codec.plain(Decimal(amount))}{unit}" for unit, amount in amounts.items() if amount)
    return call("duration", DURATION, literal(found[1] + (text or "0s")))


def _function(name: str, kinds: Kinds, count: int = 1) -> Callable[[Sequence[Term]], Term]:
    def translate(arguments: Sequence[Term]) -> Term:
        if len(arguments) != count:
            raise ValueError
        first, *others = arguments
        return method(first, name, kinds, *others) if count > 1 else call(name, kinds, first)

    return translate


def _of_a_list(name: str) -> Callable[[Sequence[Term]], Term]:
    def translate(arguments: Sequence[Term]) -> Term:
        first, *others = arguments
        items = Term(f"[{', '.join(each.text for each in arguments)}]", LIST) if others else first
        kinds = (
            first.kinds if others and name in ("min", "max") else ANY if name in ("min", "max") else NUMBER
        )
        result = call(name, kinds, *(arguments if name in ("min", "max") else [items]))
        # FEEL has no sum of nothing.
        empty = binary(call("size", NUMBER, items), "==", literal(0))
        return choice(empty, NULL, result) if name == "sum" and not others else result

    return translate


def _not(arguments: Sequence[Term]) -> Term:
    [test] = arguments
    return negation(test)


def _modulo(arguments: Sequence[Term]) -> Term:
    dividend, divisor = arguments
    shifted = binary(binary(dividend, "%", divisor, NUMBER), "+", divisor, NUMBER)
    return binary(shifted, "%", divisor, NUMBER)


BUILT_IN: dict[str, Callable[[Sequence[Term]], Term]] = {
    "date": _moment(DATE),
    "time": _moment(TIME),
    "date and time": _moment(DATE_TIME),
    "duration": _duration,
    "not": _not,
    "modulo": _modulo,
    "sqrt": lambda arguments: _function("pow", NUMBER, 2)([*arguments, literal(Decimal("0.5"))]),
    "now": lambda _: Term("now", DATE_TIME),
    "today": lambda _: Term("date(now)", DATE),
    "abs": _function("abs", NUMBER),
    "floor": _function("floor", NUMBER),
    "ceiling": _function("ceil", NUMBER),
    "round half up": _function("round", NUMBER, 2),
    "count": _function("size", NUMBER),
    "string length": _function("size", NUMBER),
    "upper case": _function("upperCase", TEXT),
    "lower case": _function("lowerCase", TEXT),
    "contains": _function("contains", BOOLEAN, 2),
    "starts with": _function("startsWith", BOOLEAN, 2),
    "ends with": _function("endsWith", BOOLEAN, 2),
    "list contains": _function("holds", BOOLEAN, 2),
    **{name: _of_a_list(name) for name in ("sum", "min", "max", "median")},
    "mean": _of_a_list("avg"),
}
"""Each raises `ValueError` for a number of arguments that it has no translation for."""
