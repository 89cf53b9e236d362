"""What is wrong with a table as a whole. Each finding is confirmed on its example before it is reported."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from operator import and_, or_
from typing import Any

from decisis.core import codec
from decisis.core.compiler.table_checks.coverage import Box, Coverage, OutOfSteps, Point
from decisis.core.compiler.table_checks.dimensions import dimensions_of
from decisis.core.compiler.table_checks.models import Kind, TableFinding
from decisis.core.compiler.tables import CompiledTable
from decisis.core.language.syntax import Node, shortened
from decisis.core.language.tables.hit_policies import signature
from decisis.core.language.tables.index import lowest, members, row_set
from decisis.core.language.tables.table import DecisionTable
from decisis.core.language.values import as_json
from decisis.core.tabular.texts import tidy

MOST_OF_A_KIND = 100
_MOST_SAID = 5
_STEPS = 60_000
_LEAST_STEPS = 3000
_MOST_CELL_BITS = 1 << 31
"""Rows times regions, over all dimensions. The analysis holds a few sets of that size."""


@dataclass
class TableReport:
    findings: list[TableFinding] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What could not be checked."""

    def warnings(self) -> list[str]:
        found = []
        for kind in ("gap", "overlap", "unreachable"):
            own = [each for each in self.findings if each.kind == kind]
            found += [each.message for each in own[:_MOST_SAID]]
            if len(own) > _MOST_SAID:
                more = f"{'at least ' * (len(own) == MOST_OF_A_KIND)}{len(own) - _MOST_SAID} more"
                found.append(f"Table '{own[0].table}' has {more} findings of the kind {kind}.")
        return found + self.remarks


def check_tables(tables: Sequence[CompiledTable]) -> list[TableReport]:
    """The tables share a number of steps by their rows, so that saving any content stays quick."""
    rows = sum(len(each.table.numbers) for each in tables)
    shares = (_LEAST_STEPS + _STEPS * len(each.table.numbers) // rows for each in tables)
    return [_Check(*each, steps).report() for each, steps in zip(tables, shares, strict=True)]


class _Check:
    def __init__(self, table: DecisionTable, dates: frozenset[Node], steps: int) -> None:
        self._table = table
        self._steps = steps
        self._dimensions = dimensions_of(table, dates)
        self._opaque = reduce(or_, (each.opaque for each in self._dimensions), 0)
        self._clear = table.all_rows ^ self._opaque
        self._report = TableReport()

    def report(self) -> TableReport:
        size, policy = len(self._table.numbers), self._table.policy
        self._remark_on_untidy_texts()
        if size * sum(each.regions for each in self._dimensions) > _MOST_CELL_BITS:
            self._remark("has too many different values to be checked for gaps, overlaps and dead rows.")
            return self._report
        if self._opaque:
            first = min(self._table.numbers[row] for row in members(self._opaque))
            self._remark(
                f"has cells that are too general to analyse in {self._opaque.bit_count():,} of its rows, "
                f"first in row {first}. Gaps, overlaps and dead rows that involve them are not found."
            )
        self._coverage = Coverage(self._dimensions, size, self._steps)
        self._meeting = [self._table.all_rows] * size
        for dimension in self._dimensions:
            self._meeting = list(map(and_, self._meeting, dimension.meeting()))
        if policy.default is None:
            self._gather(self._gaps(), "gaps")
        if policy.hit in ("unique", "any"):
            self._gather(self._overlaps(), "overlaps")
        self._gather(self._unreachable(), "rows that can never win")
        return self._report

    def _gather(self, findings: Iterator[TableFinding], wanted: str) -> None:
        self._coverage.steps = self._steps
        try:
            for finding in islice(findings, MOST_OF_A_KIND):
                self._report.findings.append(finding)
        except OutOfSteps:
            self._remark(f"is too intricate to be searched to the end for {wanted}.")

    def _remark(self, text: str) -> None:
        self._report.remarks.append(f"Table '{self._table.name}' {text}")

    def _remark_on_untidy_texts(self) -> None:
        for column in self._table.inputs:
            if untidy := sorted(end for end in column.index.ends.get(str, ()) if tidy(end) not in (end, "")):
                self._remark(
                    f"tests '{column.name}' for {shortened(ascii(untidy[0]))}. A text field never has "
                    "such padding, no-break spaces or loose accents, and so would not match."
                )

    def _gaps(self) -> Iterator[TableFinding]:
        coverage = self._coverage
        apart = all(rows.bit_count() <= 1 for rows in self._meeting)
        tiled = apart and bool(self._dimensions)
        doubted = 0
        for point in (
            coverage.uncovered_by_tiles()
            if tiled
            else coverage.uncovered(coverage.space, self._table.all_rows)
        ):
            if self._judged(point) == (0, 0):
                yield self._finding("gap", [], point, "has a gap: no row matches {}.")
            elif (doubted := doubted + 1) == 1:
                self._remark(
                    "has ranges of texts that are too general to analyse, so it may have further gaps."
                )

    def _overlaps(self) -> Iterator[TableFinding]:
        boxes, results = self._coverage.boxes, self._table.policy.results
        fixed = row_set(row for row, result in enumerate(results) if result.kind == "literal")
        agreeing: dict[Any, int] = {}
        for row, result in enumerate(results) if self._table.policy.hit == "any" else ():
            agreeing[signature(result)] = agreeing.get(signature(result), 0) | 1 << row
        for row in members(self._clear & fixed if agreeing else self._clear):
            others = self._meeting[row] & self._clear & -(2 << row)
            for other in members(others & fixed & ~agreeing[signature(results[row])] if agreeing else others):
                point, both = self._point(tuple(map(and_, boxes[row], boxes[other]))), 1 << row | 1 << other
                if self._judged(point)[0] & both == both:
                    text = f"has an overlap: rows {row + 1} and {other + 1} both match {{}}."
                    yield self._finding("overlap", [row, other], point, text)

    def _unreachable(self) -> Iterator[TableFinding]:
        numbers, searching = self._table.numbers, self._table.policy.takes_first
        for row, box in enumerate(self._coverage.boxes):
            if not all(box) and all(self._coverage.space):
                point = self._point(tuple(map(lambda own, all_: own or all_, box, self._coverage.space)))
                text = f"has a dead row: no value passes the cells of row {numbers[row]}, not even {{}}."
                if not self._judged(point)[0] >> row & 1:
                    yield self._finding("unreachable", [row], point, text)
            elif searching and self._clear >> row & 1:
                before = self._meeting[row] & self._clear & (1 << row) - 1
                covered = False
                with suppress(OutOfSteps):
                    covered = bool(before) and not self._coverage.escapes(box, before)
                if covered and (matched := self._judged(point := self._point(box))[0]) >> row & 1:
                    winner = numbers[lowest(matched & before)]
                    text = f"has a dead row: row {numbers[row]} can never win. Row {winner} beats it on {{}}."
                    yield self._finding("unreachable", [row], point, text)
        if self._coverage.steps < 0:
            raise OutOfSteps

    def _point(self, box: Box) -> Point:
        """One of the box, at values that the cells name where it can."""
        named = (regions & int("10" * regions.bit_length(), 2) for regions in box)
        return tuple(lowest(ends or regions) for ends, regions in zip(named, box, strict=True))

    def _example(self, point: Point) -> dict[str, Any]:
        values = {
            column.name: dimension.examples[region]
            for dimension, region in zip(self._dimensions, point, strict=True)
            for column in dimension.inputs
        }
        return {column.name: values[column.name] for column in self._table.inputs}

    def _judged(self, point: Point) -> tuple[int, int]:
        """The rows that match the example, and those that might, by the index that decides."""
        example = self._example(point)
        matched = possible = self._table.all_rows
        for column in self._table.inputs:
            passed, unjudged = column.index.split(column.admitted(example[column.name]))
            matched &= passed & ~column.index.unindexed(example[column.name])
            possible &= passed | unjudged
        return matched, possible ^ matched

    def _finding(self, kind: Kind, rows: list[int], point: Point, text: str) -> TableFinding:
        example = as_json(self._example(point))
        values = ", ".join(
            f"{name} = {shortened(codec.encode(each).decode())}" for name, each in example.items()
        )
        return TableFinding(
            table=self._table.name,
            kind=kind,
            rows=[self._table.numbers[row] for row in rows],
            example=example,
            message=f"Table '{self._table.name}' {text.format(values or 'any input')}",
        )
