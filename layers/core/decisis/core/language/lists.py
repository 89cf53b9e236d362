"""Functions on lists, beyond those that build, search and add them up."""

from decimal import Decimal
from functools import reduce
from typing import Any

from decisis.core.language.numbers import EXACT, Numeric, quotient, whole
from decisis.core.language.overloads import Function, Operation, refusal
from decisis.core.language.values import MISSING, kinds_of


def _of_numbers(figure: Function) -> Operation:
    def checked(items: list[Any]) -> Any:
        if not items:
            return MISSING
        return figure(items) if kinds_of(items) == {Decimal} else refusal(*items)

    return Operation({(list,): checked})


def _mean(numbers: list[Numeric]) -> Decimal:
    return quotient(reduce(EXACT.add, numbers, Decimal(0)), len(numbers))


def _median(numbers: list[Numeric]) -> Decimal:
    ordered, middle = sorted(numbers), len(numbers) // 2
    return EXACT.divide(EXACT.add(ordered[middle], ordered[-1 - middle]), 2)


def _flatten(items: list[Any]) -> list[Any]:
    return [inner for item in items for inner in (item if type(item) is list else [item])]


def _slice(items: Any, start: Numeric, end: Numeric | None = None) -> Any:
    first, last = whole(start), len(items) if end is None else whole(end)
    if not 0 <= first <= last <= len(items):
        raise ValueError("outside the list")
    return items[first:last]


LIST_FUNCTIONS = {
    "avg": _of_numbers(_mean),
    "median": _of_numbers(_median),
    "flatten": Operation({(list,): _flatten}),
    "slice": Operation({(list, Decimal): _slice, (list, Decimal, Decimal): _slice}),
}
