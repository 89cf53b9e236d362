"""The filled cells of a CSV file, or of each sheet of a workbook, with their addresses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from decisis.core.content.tables import MAX_ROWS
from decisis.core.refusals import Invalid, TooLarge
from decisis.core.tabular.marks import displayed
from decisis.files.delimited import split_lines
from decisis.files.sheet_xml import cell_name
from decisis.files.text import decode

_MOST_ROWS = MAX_ROWS + 100
_MOST_CELLS = 50 * _MOST_ROWS


class Cell(NamedTuple):
    """`value` is a text, a number, a truth, or None for a blank. A date is its ISO text."""

    value: Any
    row: int
    column: int
    sheet: str = ""
    fault: str | None = None
    spread: bool = False
    """It is merged with the cell to its left."""

    @property
    def address(self) -> str:
        name = cell_name(self.row, self.column)
        return f"{self.sheet}!{name}" if self.sheet else name

    def unclear(self, problem: str) -> Invalid:
        shown = "is blank" if self.value is None else f"holds '{str(self.value)[:60]}'"
        message = f"Cell {self.address} {problem if self.fault else f'{shown}, {problem}'}"
        return Invalid("unclear_cell", message, cell=self.address)


@dataclass
class Sheet:
    """Its rows are all as long, and none is empty."""

    name: str
    rows: list[list[Cell]]
    separator: str = ""
    warnings: list[str] = field(default_factory=list)


def sheets_of(data: bytes, encoding: str | None) -> list[Sheet]:
    if data.startswith(b"PK\x03\x04"):
        return list(_of_workbook(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Invalid(
            "unreadable_file", "The file is an old .xls workbook or has a password. Save it as XLSX."
        )
    decoded = decode(data, "The file", encoding)
    separator, lines = split_lines(decoded.text)
    found = list(islice(lines, _MOST_ROWS + 1))
    width = max((len(row) for _, row in found), default=0)
    _check_size(len(found), width)
    rows = [
        [Cell(text.strip() or None, line - 1, at) for at, text in enumerate(row + [""] * (width - len(row)))]
        for line, row in found
    ]
    return [Sheet("", rows, separator, decoded.warnings())]


def _of_workbook(data: bytes) -> Iterator[Sheet]:
    from decisis.files.sheet_cells import final_cell
    from decisis.files.workbook import grids_of, readable

    with readable():
        for name, grid, findings in grids_of(data):
            _check_size(len(grid.filled), len(grid.rows[0]))
            rows = {
                at: [
                    _cell(final_cell(each), at + grid.top, column + grid.left, name)
                    for column, each in enumerate(grid.rows[at])
                ]
                for at in grid.filled
            }
            for (first, left), (last, right) in grid.merges:
                for row in filter(None, map(rows.get, range(first, min(last + 1, len(grid.rows))))):
                    row[left + 1 : right + 1] = [
                        row[left]._replace(column=each.column, spread=True)
                        for each in row[left + 1 : right + 1]
                    ]
            hidden = [str(at + grid.top + 1) for at in rows if at + grid.top in findings.hidden_rows]
            note = f"Sheet '{name}' hides rows, such as {', '.join(hidden[:5])}. They count like the others."
            yield Sheet(name, list(rows.values()), warnings=[note] if hidden else [])


def _cell(value: Any, row: int, column: int, sheet: str) -> Cell:
    if isinstance(value, dict) and "error" in value:
        return Cell(value["error"], row, column, sheet, fault=f"has no value: it is {value['error']}.")
    return Cell(displayed(value), row, column, sheet)


def _check_size(rows: int, columns: int) -> None:
    if rows > _MOST_ROWS:
        raise TooLarge("too_many_rows", f"The table has more rows than the limit of {MAX_ROWS:,}.")
    if rows * columns > _MOST_CELLS:
        raise TooLarge("too_many_cells", f"The sheet has more cells than the limit of {_MOST_CELLS:,}.")
