"""From the rows of a CSV file or a sheet to a table: finding the header and naming the columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, islice
from typing import Any

from decisis.core.tabular.coded_cells import CodedCells, Coder, samples
from decisis.core.tabular.columns import folded
from decisis.core.tabular.table import Origin, Table
from decisis.core.tabular.texts import tidy, tidy_all
from decisis.files.limits import check_extent
from decisis.files.totals import refuse_totals

HEAD_ROWS = 100
"""The header is among this many rows that are not empty."""

# Few enough that they never wake the garbage collector, which would walk every column.
_ROWS_AT_ONCE = 200
_is_figure = re.compile(r"[-+]?\d[\d.,:/T -]*").fullmatch
_has_digit = re.compile(r"\d").search
_names_a_column = re.compile(r"id|key|code|name|vendor|supplier|customer|amount", re.IGNORECASE).fullmatch

Row = list[Any]


@dataclass(frozen=True)
class Header:
    names: list[str]
    skip: int
    """The rows that are not data: the header and what stands above it."""
    matches: int = 0
    """How many of the expected names it holds."""


def text_cell(cell: str) -> str | None:
    return tidy(cell) or None


def find_header(head: Sequence[Row], expected: Sequence[str], columns: Sequence[str] | None) -> Header:
    first = _labels(head[0])
    if columns:
        return Header(list(columns), int(list(map(folded, first)) == list(map(folded, columns))))
    wanted = set(map(folded, expected))
    if wanted and len(first) > 1 and wanted.issubset(map(folded, first)):
        return Header(first, 1, len(wanted))
    rows = [_labels(row) for row in head]
    matches = [len(wanted.intersection(map(folded, row))) if wanted else 0 for row in rows]
    # A title may be the very name of a column, but it stands alone in its row.
    best = max(range(len(rows)), key=lambda position: (matches[position], len(rows[position]) > 1))
    position = best if matches[best] else _first_full_row(rows)
    return Header(rows[position], position + 1, matches[position])


def build_table(
    names: list[str], rows: Iterator[Row], numbers: Sequence[int], origin: Origin, clean: Callable[[Any], Any]
) -> Table:
    """Every row is as long as `names`, and has its number once all are read. `clean` finishes a cell."""
    columns: list[list[Any]] = [[] for _ in names]
    # Equal cells become one object, which saves most of a large file's memory.
    shared = lru_cache(maxsize=2**16, typed=origin != "text")(clean)
    size = 0
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        size += len(batch)
        check_extent(size, len(names))
        for column, cells in zip(columns, zip(*batch, strict=True), strict=True):
            column.extend(map(shared, cells))
    return _table(names, columns, numbers, origin)


def build_coded_table(names: list[str], blocks: Iterable[list[list[str]]], first_number: int) -> Table:
    """From blocks of columns of text. It is quicker, but holds each column's distinct cells twice."""
    coders, size = [Coder() for _ in names], 0
    for block in blocks:
        size += len(block[0])
        check_extent(size, len(names))
        for coder, cells in zip(coders, block, strict=True):
            coder.add(cells)
    columns = [CodedCells(each.codes, _text_cells(each.distinct)) for each in coders]
    return _table(names, list(columns), range(first_number, first_number + size), "text")


def _text_cells(cells: list[str]) -> Sequence[str | None]:
    """`text_cell` of each."""
    texts = tidy_all(cells)
    return texts if all(texts) else [text or None for text in texts]


def _table(names: list[str], columns: list[list[Any]], numbers: Sequence[int], origin: Origin) -> Table:
    numbers = _drop_repeated_headers(names, columns, numbers)
    size = len(numbers)
    refuse_totals(columns, numbers)
    kept = {
        unique: column
        for name, unique, column in zip(names, _unique(names), columns, strict=True)
        if name or column.count(None) < size
    }
    table = Table.of_columns(kept, size, origin)
    table.row_numbers = numbers
    return table


def _drop_repeated_headers(
    names: list[str], columns: list[list[Any]], numbers: Sequence[int]
) -> Sequence[int]:
    """Printed reports and joined files repeat their header. Gives the numbers of the rows that stay."""
    named = [(name, column) for name, column in zip(names, columns, strict=True) if name]
    if len(named) < 2 or named[0][0] not in samples(named[0][1]):
        return numbers
    is_data = [any(column[at] != name for name, column in named) for at in range(len(columns[0]))]
    for number, column in enumerate(columns):
        columns[number] = list(compress(column, is_data))
    return list(compress(numbers, is_data))


def _labels(row: Row) -> list[str]:
    """A row as text, up to its last filled cell."""
    labels = ["" if cell is None else tidy(str(cell)) for cell in row]
    while labels and not labels[-1]:
        labels.pop()
    check_extent(1, len(labels))
    return labels


def _first_full_row(rows: Sequence[list[str]]) -> int:
    """Titles are narrower than the table under them, and a header comes before the first row of figures."""
    widths = Counter(map(len, rows))
    usual = max(widths, key=lambda width: (widths[width] * width, width))
    for position, row in enumerate(rows):
        if len(row) >= usual and 2 * sum(map(bool, row)) >= len(row):
            is_data = 2 * sum(1 for label in row if _is_figure(label)) >= len(row)
            above = rows[position - 1] if position else []
            is_data = is_data or _is_under_header(above, row, rows[position + 1 : position + 2])
            return position - 1 if is_data and above and 2 * len(above) >= usual else position
    return 0


def _is_under_header(above: list[str], row: list[str], below: Sequence[list[str]]) -> bool:
    """A header whose last columns have no name is narrower than its rows, as a title would be."""
    if not all(above) or any(map(_has_digit, above)):
        return False
    if len(above) > 1 and any(map(_names_a_column, above)) and not any(map(_names_a_column, row)):
        return True
    shapes = [[_shape(label) for label in each[: len(above)]] for each in (row, *below)]
    return any("9" in shape for shape in shapes[0]) and shapes[0] == shapes[-1]


def _shape(label: str) -> str:
    """`INV-17` and `A-4` are both `a-9`, and all numbers are `9`."""
    return re.sub(r"[^\W\d]+(?: [^\W\d]+)*", "a", re.sub(r"\d[\d.,]*", "9", label[:200]))


def _unique(names: list[str]) -> list[str]:
    """Columns that share a name all get their position, so that none is taken for the other."""
    counts, taken = Counter(names), set(names)
    unique = []
    for position, name in enumerate(names, 1):
        while not name or counts[name] > 1 or (name != names[position - 1] and name in taken):
            name = f"{name} (column {position})".lstrip()
        unique.append(name)
    return unique
