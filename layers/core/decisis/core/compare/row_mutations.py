"""The small mistakes that an author could make in the rows of a table."""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from decisis.core.content.tables import TableSpec, cell_text
from decisis.core.language.tables.notation import layout

MOST_ROWS = 400
"""Of a longer table, so many are taken, evenly spread."""

BreakKind = Literal["card_dropped", "bound_moved", "operator_turned", "row_dropped", "row_moved"]
Rewrites = Callable[[str], Iterable[tuple[BreakKind, str, str]]]
"""For an expression, each mistake's kind, its description and the expression with it."""

_OTHER_END = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_BRACKETS = {">=": "[", ">": "(", "<=": "]", "<": ")"}


class RowBreak(NamedTuple):
    kind: BreakKind
    change: str
    row: int
    replaced: slice
    rows: list[list[Any]]
    """What takes the place of the `replaced` rows."""


def row_breaks(table: TableSpec, rewrites: Rewrites) -> Iterator[RowBreak]:
    """One of each row in turn."""
    step = -(-len(table.rows) // MOST_ROWS)
    for turn in zip_longest(*(_of_row(table, at, rewrites) for at in range(0, len(table.rows), step))):
        yield from filter(None, turn)


def _of_row(table: TableSpec, at: int, rewrites: Rewrites) -> Iterator[RowBreak]:
    row, number = table.rows[at], at + 1
    yield RowBreak("row_dropped", f"row {number} is dropped", number, slice(at, number), [])
    if table.hit == "first" and number < len(table.rows):
        swapped = [table.rows[number], row]
        yield RowBreak("row_moved", f"row {number} moves below the next", number, slice(at, at + 2), swapped)
    for column, (name, cell) in enumerate(zip(table.names, row, strict=True)):
        text = cell_text(cell) or ""
        for kind, change, broken in (
            _of_test(text, rewrites) if column < len(table.inputs) else rewrites(text)
        ):
            cells = [*row[:column], broken, *row[column + 1 :]]
            yield RowBreak(
                kind, f"{change}, in row {number} under '{name}'", number, slice(at, number), [cells]
            )


def _of_test(cell: str, rewrites: Rewrites) -> Iterator[tuple[BreakKind, str, str]]:
    for alternative in layout(cell)[0]:
        for position, (operator, (start, end)) in enumerate(alternative):
            if "?" not in (source := cell[start:end]):
                yield from (
                    (kind, change, cell[:start] + new + cell[end:]) for kind, change, new in rewrites(source)
                )
            if turned := _OTHER_END.get(operator):
                before, after = cell[:start].rstrip(), cell[end:].lstrip()
                if len(alternative) == 1:
                    broken = f"{before.removesuffix(operator)}{turned} {cell[start:]}"
                elif position == 0:
                    broken = f"{before[:-1]}{_BRACKETS[turned]}{cell[start:]}"
                else:
                    broken = f"{cell[:end]}{_BRACKETS[turned]}{after[1:]}"
                yield "operator_turned", f"{cell} becomes {broken}", broken
