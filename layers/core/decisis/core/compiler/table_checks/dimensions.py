"""A table as a space: a dimension for each value that it tests, cut into regions that no cell tells apart."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property, reduce
from operator import and_
from types import NoneType
from typing import Any

from decisis.core.language.numbers import EXACT
from decisis.core.language.syntax import Node
from decisis.core.language.tables.cell_tests import ANY, Comparison, Test
from decisis.core.language.tables.index import Axis, ColumnIndex, Stretch, members, row_set
from decisis.core.language.tables.table import DecisionTable, Input

_WHOLE = ("size", "sizeUtf8", "int", "floor", "ceil", "date", "daysBetween", "monthsBetween", "yearsBetween")
_OTHER_TEXTS = ("other", "(other)", "")
_NO_VALUE = object()


class Dimension:
    """Sets of regions, like sets of rows, are `int`s. Null, where a cell names it, is the last region."""

    def __init__(self, inputs: Sequence[Input], whole: bool) -> None:
        """`inputs` test the same expression. A `whole` one is never between two integers, or two days."""
        self.inputs = inputs
        self._whole = whole
        indexes = [each.index for each in inputs]
        domains = [each.domain for each in inputs if each.domain]
        kinds = {kind for index in (*indexes, *domains) for kind in index.ends}
        self.kind = min(kinds, key=str, default=str)
        self.size = len(indexes[0].tests)
        self.opaque = reduce(int.__or__, (index.general_rows for index in indexes))
        """The rows whose cell cannot be analysed. They count as matching everywhere."""
        if len(kinds) > 1:
            self.opaque |= row_set(row for index in indexes for row in _tested_rows(index))
        ends = {end for index in (*indexes, *domains) for end in index.ends.get(self.kind, ())}
        self._axis = _axis_with(ends | ({False, True} if self.kind is bool else set()), self.kind)
        self._has_null = any(index.leniency.nulls for index in indexes) and len(kinds) < 2
        self.regions = self._axis.regions + self._has_null
        self._domains = domains if len(kinds) < 2 else []
        self._cells: dict[tuple[Test, ...], list[Stretch]] = {}

    @cached_property
    def examples(self) -> list[Any]:
        """A value of each region."""
        ends = self._axis.ends
        found = [_between(self.kind, None, ends[0] if ends else None, self._whole)]
        for low, high in zip(ends, [*ends[1:], None], strict=False):
            possible = not self._whole or _is_whole(low)
            found += [low if possible else _NO_VALUE, _between(self.kind, low, high, self._whole)]
        return [*found, None] if self._has_null else found

    @cached_property
    def everywhere(self) -> int:
        """The regions that hold a value which the input may have."""
        regions = row_set(at for at, value in enumerate(self.examples) if value is not _NO_VALUE)
        for domain in self._domains:
            null = 1 << self.regions - 1 if self._has_null else 0
            regions &= _bits(self._axis.stretches(domain.tests[0])) | null
        if self.kind is str and not self._orders_texts():
            # All texts that no cell names are alike, and one stands for them.
            others = [at for at in members(regions) if at % 2 == 0 and at < self._axis.regions]
            kept = min(others, key=lambda at: self.examples[at] != _OTHER_TEXTS[0], default=None)
            regions &= ~row_set(at for at in others if at != kept)
        return regions

    @cached_property
    def cells(self) -> list[int]:
        """For each row, the regions where it matches."""
        stretches = [self._stretches(row) for row in range(self.size)]
        distinct = {
            id(each): _bits(each) & self.everywhere for each in {id(s): s for s in stretches}.values()
        }
        return [distinct[id(each)] for each in stretches]

    @cached_property
    def rows(self) -> list[int]:
        """For each region, the rows that match there."""
        turns: list[list[int]] = [[] for _ in range(self.regions + 1)]
        for row in range(self.size):
            for start, stop in self._stretches(row):
                turns[start].append(row)
                turns[stop].append(row)
        found, rows = [], 0
        for turned in turns[:-1]:
            for row in turned:
                rows ^= 1 << row
            found.append(rows)
        return found

    def meeting(self) -> Iterator[int]:
        """For each row, the rows whose cell has a region in common with its own."""
        level = [rows if self.everywhere >> at & 1 else 0 for at, rows in enumerate(self.rows)]
        levels = [level]
        while len(level) > 1:
            levels.append(level := list(map(int.__or__, level[::2], [*level[1::2], 0])))
        known: dict[int, int] = {}
        for row in range(self.size):
            stretches = self._stretches(row)
            if id(stretches) not in known:
                known[id(stretches)] = reduce(int.__or__, (_union(levels, *each) for each in stretches), 0)
            yield known[id(stretches)]

    def _orders_texts(self) -> bool:
        tests = {test for each in self.inputs for test, _ in each.index.fixed}
        tests.update(domain.tests[0] for domain in self._domains)
        return any(how not in ("==", "!=") for test in tests for how, _ in test.comparisons())

    def _stretches(self, row: int) -> list[Stretch]:
        tests = () if self.opaque >> row & 1 else tuple(each.index.tests[row] for each in self.inputs)
        if tests not in self._cells:
            found = [self._axis.stretches(test) for test in tests] or [[(0, self._axis.regions)]]
            stretches = reduce(_common, found)
            if self._has_null and (not tests or self._null_rows >> row & 1):
                stretches = [*stretches, (self.regions - 1, self.regions)]
            self._cells[tests] = stretches
        return self._cells[tests]

    @cached_property
    def _null_rows(self) -> int:
        return reduce(and_, (each.index.axis(NoneType).split(None)[0] for each in self.inputs))


def dimensions_of(table: DecisionTable, dates: frozenset[Node]) -> list[Dimension]:
    """`dates` are the inputs that read a field which is declared as a date."""
    alike: dict[str, list[Input]] = {}
    for each in table.inputs:
        alike.setdefault(each.tree.text, []).append(each)
    return [
        Dimension(inputs, inputs[0].tree in dates or _gives_whole(inputs[0].tree))
        for inputs in alike.values()
    ]


def _gives_whole(tree: Node) -> bool:
    return tree.kind == "call" and (
        tree.value in _WHOLE or (tree.value == "round" and len(tree.children) == 1)
    )


def _tested_rows(index: ColumnIndex) -> Iterator[int]:
    return (row for row, test in enumerate(index.tests) if test != ANY)


def _axis_with(ends: set[Any], kind: type) -> Axis:
    return ColumnIndex([Test(tuple((Comparison("==", Node("literal", end)),) for end in ends))], False).axis(
        kind
    )


def _bits(stretches: list[Stretch]) -> int:
    return sum((1 << stop) - (1 << start) for start, stop in stretches)


def _common(these: list[Stretch], those: list[Stretch]) -> list[Stretch]:
    pairs = ((max(a[0], b[0]), min(a[1], b[1])) for a in these for b in those)
    return [(start, stop) for start, stop in pairs if start < stop]


def _union(levels: list[list[int]], start: int, stop: int) -> int:
    """The union of a slice of the first level. Each further level holds the unions of pairs."""
    rows = 0
    for level in levels:
        if start >= stop:
            break
        if start & 1:
            rows, start = rows | level[start], start + 1
        if stop & 1:
            rows, stop = rows | level[stop - 1], stop - 1
        start, stop = start // 2, stop // 2
    return rows


def _is_whole(value: Any) -> bool:
    if isinstance(value, datetime):
        return value.time() == datetime.min.time()
    return not isinstance(value, Decimal) or value == int(value)


def _between(kind: type, low: Any, high: Any, whole: bool) -> Any:
    """The plainest value above `low` and below `high`, of which either may be missing."""
    try:
        for value in _candidates(kind, low, high):
            if (low is None or low < value) and (high is None or value < high):
                return value if not whole or _is_whole(value) else _NO_VALUE
    except ArithmeticError:
        pass
    return _NO_VALUE


def _candidates(kind: type, low: Any, high: Any) -> Iterator[Any]:
    if kind is str:
        yield from _OTHER_TEXTS
        yield from (() if low is None else (low + suffix for suffix in ("a", "0", " ", "\0")))
    elif kind is Decimal:
        yield from (int(high) - 1, int(high)) if low is None else (int(low), int(low) + 1)
        yield EXACT.divide(EXACT.add(low, high), 2) if low is not None else 0
    elif kind in (datetime, timedelta):
        day = timedelta(days=1) if low is not None else timedelta(days=-1)
        start = high if low is None else low
        yield (
            start.replace(hour=0, minute=0, second=0, microsecond=0) + day
            if kind is datetime
            else start + day
        )
        yield low + (high - low) / 2
