"""Ordering texts that spell numbers, dates or times: as text, "1200" comes before "800"."""

import operator
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import Any

from decisis.core.language.overloads import Function, Operation
from decisis.core.tabular.date_formats import is_iso, read_moment
from decisis.core.tabular.number_formats import read_number
from decisis.core.tabular.texts import tidy
from decisis.core.unknown import Unknown

AMBIGUOUS = Unknown("ambiguous_order")

_LONGEST = 80
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_has_digit = re.compile(r"\d").search
_is_period = re.compile(r"[0-9]{4}(?:-[0-9]{2}){0,2}").fullmatch
_as_clock = re.compile(r"(?:(\d+) days?, )?(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?", re.I).fullmatch
_with_unit = re.compile(r"(.*\d) ?(\D{1,12})").fullmatch

Meanings = dict[tuple[str, str], Any]
"""What a text can mean, by its kind and the convention that reads it. None where only the kind is known."""


def guarded(operations: dict[str, Operation]) -> dict[str, Operation]:
    """The same operations, but unknown where the order of texts could differ from that of their meanings."""
    changed = {
        name: replace(operations[name], overloads={**operations[name].overloads, (str, str): _ordering(each)})
        for name, each in _COMPARISONS.items()
    }
    for name, compare in (("min", operator.le), ("max", operator.ge)):
        plain = operations[name]
        assert plain.otherwise
        changed[name] = replace(
            plain,
            overloads={(list,): _extreme(plain.overloads[list,], compare)},
            otherwise=_extreme(plain.otherwise, compare),
        )
    return operations | changed


def spells_time(text: str) -> bool:
    return any(kind in ("time", "clock") for kind, _ in _meanings_of(text))


def _ordering(compare: Function) -> Function:
    return lambda a, b: compare(a, b) if _agrees(compare, a, b) else AMBIGUOUS


def _extreme(pick: Function, compare: Function) -> Function:
    def checked(*arguments: Any) -> Any:
        picked = pick(*arguments)
        items = arguments if len(arguments) > 1 else arguments[0]
        if type(picked) is str and not all(_agrees(compare, picked, item) for item in items):
            return AMBIGUOUS
        return picked

    return checked


def _agrees(compare: Function, a: str, b: str) -> bool:
    if a == b or (len(a) == len(b) and a.isascii() and b.isascii() and a.isdigit() and b.isdigit()):
        return True
    if _is_period(a) and _is_period(b):
        return True
    left, right = _meanings_of(a), _meanings_of(b)
    pairs = [(left[way], right[way]) for way in left.keys() & right.keys()]
    pairs = pairs or [(left[one], right[other]) for one, other in product(left, right) if one[0] == other[0]]
    if pairs:
        return all(None not in pair and compare(*pair) == compare(a, b) for pair in pairs)
    if (is_iso(a) and _is_period(b)) or (is_iso(b) and _is_period(a)):
        return True
    # A blank or a word is neither more nor less than 800, and grams do not order with kilograms.
    return not (left and right) and not any(
        kind in ("number", "time", "clock") for kind, _ in (*left, *right)
    )


def may_be_figure(text: str) -> bool:
    return len(text) <= _LONGEST and _has_digit(text) is not None


def _meanings_of(text: str) -> Meanings:
    return _meanings(text) if may_be_figure(text) else {}


@lru_cache(maxsize=2**14)
def _meanings(written: str) -> Meanings:
    text = tidy(written)
    if found := dict(_numbers(text, "number")) or dict(_times(text)):
        return found
    if clock := _as_clock(text):
        hours = int(clock[2]) % 12 + 12 * (clock[5].lower() == "pm") if clock[5] else int(clock[2])
        return {("clock", ""): (24 * int(clock[1] or 0) + hours, int(clock[3]), Decimal(clock[4] or 0))}
    if not (measure := _with_unit(text)):
        return {}
    if any(_times(measure[1])):
        return {("time", ""): None}  # It ends in the name of a zone.
    return dict(_numbers(measure[1], f"number of {measure[2]}"))


def _numbers(text: str, kind: str) -> Iterator[tuple[tuple[str, str], Any]]:
    return (((kind, mark), number) for mark in ".," if (number := read_number(text, mark)) is not None)


def _times(text: str) -> Iterator[tuple[tuple[str, str], Any]]:
    for order in ("dmy", "mdy"):
        # A month with its year is taken at its first day.
        if moment := read_moment(text, order) or read_moment(f"1 {text}", "dmy"):
            has_century = f"{moment.year:04}" in text
            yield ("time", order), moment.replace(tzinfo=moment.tzinfo or UTC) if has_century else None


def order_class(text: str) -> str | None:
    """Two texts of one class always order as their letters do. None for a text that is in no class."""
    if text.isascii() and text.isdigit():
        return f"{len(text)} digits"
    return "period" if _is_period(text) else None if _has_digit(text) else "words"
