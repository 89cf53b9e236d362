"""Finds the rows whose cells in one column pass a value, without going through the rows.

A set of rows is an `int` with one bit for each. The ends of a column's tests cut the values of a type into
regions: each end is one, and so is each stretch between two. All values of a region pass the same rows.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import repeat
from operator import add, or_
from types import NoneType
from typing import Any

from decisis.core.language.tables.cell_tests import ANY, Comparison, Leniency, Test
from decisis.core.language.text_order import order_class
from decisis.core.language.values import SCALARS, kind_of
from decisis.core.unknown import Unknown

Stretch = tuple[int, int]
"""The regions from the first up to, and not including, the second."""


def row_set(rows: Iterable[int]) -> int:
    return reduce(or_, (1 << row for row in rows), 0)


def members(rows: int) -> Iterator[int]:
    """In rising order."""
    if rows.bit_count() == 1:
        yield rows.bit_length() - 1
        return
    digits = f"{rows:b}"
    at = len(digits)
    while (at := digits.rfind("1", 0, at)) >= 0:
        yield len(digits) - 1 - at


def lowest(rows: int) -> int:
    return (rows & -rows).bit_length() - 1


class Axis:
    """One column's fixed tests, for the values of one type. Other rows count as passed."""

    def __init__(self, index: "ColumnIndex", kind: type) -> None:
        self.kind = kind
        self._lenient = index.leniency.covers(kind)
        self.ends = sorted(index.ends.get(kind, ()))
        self.regions = 2 * len(self.ends) + 1
        self._places = {end: 2 * number + 1 for number, end in enumerate(self.ends)}
        self._doubted = self._negated = 0
        turns: dict[int, list[int]] = {0: list(members(index.general_rows))}
        for test, rows in index.fixed:
            for start, stop in self.stretches(test):
                turns.setdefault(start, []).extend(rows)
                turns.setdefault(stop, []).extend(rows)
            if not self._lenient and any(self._is_foreign(each) for each in test.comparisons()):
                self._doubted |= row_set(rows)
                self._negated |= row_set(rows) if test.negated else 0
        self._keep(turns, len(turns) * len(index.tests) // 8 // index.memory)

    def _keep(self, turns: dict[int, list[int]], slack: int) -> None:
        """Where a set for each region would be too much, a region has an earlier one's and `slack` turns."""
        self._sets: list[int] = []
        self._turns: list[Sequence[int]] = []
        rows, pending = 0, list[int]()
        for region in range(self.regions):
            if region in turns:
                pending = pending + turns[region]
            if len(pending) > slack:
                rows, pending = _turned(rows, pending), []
            self._sets.append(rows)
            self._turns.append(pending)
        self._whole = not slack

    def region(self, value: Any) -> int:
        return bisect_left(self.ends, value) + bisect_right(self.ends, value)

    def rows(self, region: int) -> int:
        return _turned(self._sets[region], self._turns[region])

    def rows_of_each(self, values: Sequence[Any]) -> Iterator[int]:
        ends = repeat(self.ends)
        regions = map(add, map(bisect_left, ends, values), map(bisect_right, ends, values))
        return map(self._sets.__getitem__ if self._whole else self.rows, regions)

    @property
    def certain(self) -> bool:
        """Whether each test can judge every value of this type."""
        return not self._doubted

    def split(self, value: Any) -> tuple[int, int]:
        """The rows that pass a value, and those that cannot judge it."""
        rows = self.rows(self.region(value))
        unjudged = self._doubted & ~(rows ^ self._negated)
        return rows & ~unjudged, unjudged

    def stretches(self, test: Test) -> list[Stretch]:
        """Where a test holds, in order and apart."""
        merged: list[Stretch] = []
        for start, stop in sorted(each for found in map(self._held, test.alternatives) for each in found):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(stop, merged[-1][1]))
            elif start < stop:
                merged.append((start, stop))
        if not test.negated:
            return merged
        edges = [0, *(edge for stretch in merged for edge in stretch), self.regions]
        return [(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True) if start < stop]

    def _is_foreign(self, comparison: Comparison) -> bool:
        return comparison.end.value is not None and kind_of(comparison.end.value) is not self.kind

    def _held(self, alternative: tuple[Comparison, ...]) -> list[Stretch]:
        (how, end), everywhere = alternative[0], [(0, self.regions)]
        if end.value is None:
            return everywhere if (self.kind is NoneType) == (how == "==") else []
        if self._is_foreign(alternative[0]):
            return everywhere if how == "!=" and self._lenient else []
        start, stop = 0, self.regions
        for how, end in alternative:
            at = self._places[end.value]
            if how == "!=":
                return [(0, at), (at + 1, self.regions)]
            if how in (">", ">=", "=="):
                start = at + (how == ">")
            if how in ("<", "<=", "=="):
                stop = at + (how != "<")
        return [(start, stop)]


def _turned(rows: int, turns: Iterable[int]) -> int:
    for row in turns:
        rows ^= 1 << row
    return rows


class ColumnIndex:
    """`memory` is about how many bytes the sets of one axis may take."""

    def __init__(self, tests: Sequence[Test], lenient: bool, memory: int = 1 << 24) -> None:
        self.tests = tests
        self.memory = memory
        rows_of: dict[Test, list[int]] = {}
        for row, test in enumerate(tests):
            rows_of.setdefault(test, []).append(row)
        self.leniency = Leniency(any(map(Test.names_null, rows_of)), lenient)
        self.fixed = [(test, rows) for test, rows in rows_of.items() if test.is_fixed()]
        self.general_rows = row_set(
            row for test, rows in rows_of.items() if not test.is_fixed() for row in rows
        )
        self.first_rows = {test: rows[0] for test, rows in rows_of.items()}
        self._open_rows = row_set(rows_of.get(ANY, ())) | self.general_rows
        ordering = [(test, rows) for test, rows in self.fixed if test.ordered_texts()]
        self.text_orders = row_set(row for _, rows in ordering for row in rows)
        self._order_classes = {order_class(end) for test, _ in ordering for end in test.ordered_texts()}
        self._axes: dict[type, Axis] = {}

    @cached_property
    def ends(self) -> dict[type, set[Any]]:
        """The values that the fixed tests name, by their type."""
        ends: dict[type, set[Any]] = {}
        for test, _ in self.fixed:
            for _, end in test.comparisons():
                if kind_of(end.value) in SCALARS:
                    ends.setdefault(kind_of(end.value), set()).add(end.value)
        return ends

    def axis(self, kind: type) -> Axis:
        if kind not in self._axes:
            self._axes[kind] = Axis(self, kind)
        return self._axes[kind]

    def unindexed(self, value: Any) -> int:
        """The rows whose test must be tried on this value. A text that spells a number orders otherwise."""
        if not self.text_orders or type(value) is not str:
            return self.general_rows
        orders_by_letter = (own := order_class(value)) and self._order_classes == {own}
        return self.general_rows if orders_by_letter else self.general_rows | self.text_orders

    def split(self, value: Any) -> tuple[int, int]:
        """As `Axis.split`, for a value of any type. The unindexed rows count as passed."""
        if type(value) is Unknown:
            return self._open_rows, ((1 << len(self.tests)) - 1) ^ self._open_rows
        passed, unjudged = self.axis(kind_of(value)).split(value)
        if self.text_orders and (unindexed := self.unindexed(value)):
            return passed | unindexed, unjudged & ~unindexed
        return passed, unjudged
