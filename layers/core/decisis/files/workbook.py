"""XLSX workbooks: choosing the sheet, and finding its header."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from decisis.core.refusals import Invalid
from decisis.core.tabular.columns import folded
from decisis.core.tabular.marks import displayed
from decisis.core.tabular.table import Table
from decisis.files.code_formats import code_formats
from decisis.files.grid import HEAD_ROWS, Header, Row, build_table, find_header
from decisis.files.package import unpack
from decisis.files.sheet_cells import Grid, final_cell
from decisis.files.sheet_xml import Findings, examine
from decisis.files.workbook_limits import measure

_DEEPEST_HEADER = 4
_LISTED_ROWS = 10


class _Sheet(NamedTuple):
    name: str
    header: Header
    rows: list[Row]
    """Those under the header."""
    numbers: list[int]
    hidden: list[int]
    """The numbers of those among them that are hidden."""


@contextmanager
def readable() -> Iterator[None]:
    """Around all reading of a workbook."""
    try:
        yield
    except BaseException as error:
        # A panic of the native reader is no Exception, and its class cannot be imported.
        if isinstance(error, CalamineError | ValueError | OverflowError) or "Panic" in type(error).__name__:
            raise Invalid("unreadable_file", f"The workbook cannot be read: {error}") from None
        raise


def read_workbook(data: bytes, expected: Sequence[str], columns: Sequence[str] | None) -> Table:
    with readable():
        sheet = _choose(_sheets(data, expected, columns), expected)
    names = sheet.header.names
    width = max([len(names), *map(len, sheet.rows[:1])])
    rows = (row + [""] * (width - len(row)) for row in sheet.rows)
    table = build_table(names + [""] * (width - len(names)), rows, sheet.numbers, "sheet", final_cell)
    table.has_formats = True
    if hidden := sheet.hidden:
        listed = ", ".join(map(str, hidden[:_LISTED_ROWS])) + (" and more" if hidden[_LISTED_ROWS:] else "")
        problem = f"sheet '{sheet.name}' hides {len(hidden):,} of its rows ({listed})"
        table.warnings.append(f"{problem}, and they are read like the others. Delete any that should not be.")
    return table


def grids_of(data: bytes) -> Iterator[tuple[str, Grid, Findings]]:
    """Each visible sheet that has anything in it, with its name."""
    package = unpack(data)
    measure(package)
    formats = code_formats(package.styles)
    with CalamineWorkbook.from_filelike(package.packed()) as workbook:
        for number, (name, xml) in enumerate(package.sheets.items()):
            findings = examine(xml, package, formats)
            grid = Grid(workbook.get_sheet_by_index(number), findings)
            if grid.filled:
                yield name, grid, findings


def _sheets(data: bytes, expected: Sequence[str], columns: Sequence[str] | None) -> Iterator[_Sheet]:
    for name, grid, findings in grids_of(data):
        header = _header(grid, expected, columns)
        below = grid.filled[header.skip :]
        numbers = [at + grid.top + 1 for at in below]
        hidden = [number for number in numbers if number - 1 in findings.hidden_rows]
        yield _Sheet(name, header, [grid.rows[at] for at in below], numbers, hidden)


def _choose(sheets: Iterator[_Sheet], expected: Sequence[str]) -> _Sheet:
    """The sheet with the most expected columns; with none expected, the first that is more than a note."""
    best = next(sheets, None)
    if best is None:
        raise Invalid("unreadable_file", "The workbook has no visible sheet with anything in it.")
    if not expected and len(best.header.names) > 1:
        return best
    for sheet in sheets:
        if sheet.header.matches == best.header.matches == len(set(expected)) > 0:
            message = f"Sheets '{best.name}' and '{sheet.name}' both have the columns. Hide or remove one."
            raise Invalid("ambiguous_sheet", message)
        best = max(best, sheet, key=lambda each: (each.header.matches, len(each.header.names) > 1))
    return best


def _shown(row: Row) -> Row:
    return [displayed(final_cell(cell)) for cell in row]


def _header(grid: Grid, expected: Sequence[str], columns: Sequence[str] | None) -> Header:
    filled = grid.filled
    header = find_header([_shown(grid.rows[at]) for at in filled[:HEAD_ROWS]], expected, columns)
    if not header.skip or len(rows := _header_rows(grid, filled[header.skip - 1])) == 1:
        return header
    skip = sum(at < rows.stop for at in filled[: HEAD_ROWS + _DEEPEST_HEADER])
    if columns:
        return replace(header, skip=skip)
    wanted = set(map(folded, expected))
    names = _stacked_names(grid, rows, wanted)
    return Header(names, skip, len(wanted.intersection(map(folded, names))))


def _header_rows(grid: Grid, at: int) -> range:
    """A header is as deep as its merged cells, or has a row that only names the parts of its wide cells."""
    spans = [(first, last) for (first, _), (last, _) in grid.merges if first <= at <= last]
    spans = [(first, last) for first, last in spans if last - first < _DEEPEST_HEADER] or [(at, at)]
    rows = range(min(first for first, _ in spans), min(max(last for _, last in spans) + 1, len(grid.rows)))
    if len(rows) > 1:
        return rows
    return next((range(top, top + 2) for top in (at, at - 1) if _has_parts_below(grid, top)), rows)


def _has_parts_below(grid: Grid, at: int) -> bool:
    if not 0 <= at < len(grid.rows) - 1:
        return False
    wide = [(left, right) for (first, left), (_, right) in grid.merges if first == at and right > left]
    above, below = (
        {column: cell for column, cell in enumerate(_shown(row)) if cell is not None}
        for row in grid.rows[at : at + 2]
    )
    return min(len(above), len(below)) > 1 and all(
        type(cell) is str and any(left <= column <= right for left, right in wide)
        for column, cell in below.items()
    )


def _stacked_names(grid: Grid, rows: range, wanted: set[str]) -> list[str]:
    """A cell that is merged across columns is a label of each."""
    labels = {at: _shown(grid.rows[at]) for at in rows}
    for (first, left), (_, right) in grid.merges:
        if first in rows:
            row = labels[first]
            row[left : right + 1] = [row[left]] * len(row[left : right + 1])
    stacks = [
        list(dict.fromkeys(str(label) for label in column if label is not None)) or [""]
        for column in zip(*labels.values(), strict=True)
    ]
    if any(" (column " in name for name in wanted):
        return [stack[-1] for stack in stacks]
    uses = Counter(folded(label) for stack in stacks for label in stack)
    return [_name(stack, uses, wanted) for stack in stacks]


def _name(stack: list[str], uses: Counter[str], wanted: set[str]) -> str:
    """A field's name if it can be one, else the highest label that no other column shares, else them all."""
    names = [*(label for label in stack if uses[folded(label)] == 1), " ".join(stack)]
    return next((name for name in names if folded(name) in wanted), names[0])
