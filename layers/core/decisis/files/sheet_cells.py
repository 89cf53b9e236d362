"""A sheet's cells as a person reads them. Numbers become exact and dates ISO text, so all is JSON."""

import math
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from python_calamine import CalamineSheet

from decisis.core.codec import in_range, plain
from decisis.core.refusals import Invalid
from decisis.core.tabular.number_formats import read_number
from decisis.files.grid import Row, text_cell
from decisis.files.sheet_xml import TOO_LONG, Findings, Place, cell_name
from decisis.files.workbook_limits import MAX_SHEET_CELLS, check_span

_EXACT_INTEGERS = 2**53
_SIXTEEN_DIGITS = 10**15


class _Marked(NamedTuple):
    """A cell that `core.tabular.marks` describes, in a form that can be hashed."""

    value: Any = None
    shown: str | None = None
    merged: str | None = None
    error: str | None = None
    cell: str | None = None


class Grid:
    """The rectangle of a sheet's filled cells. `merges` are first and last places within it."""

    def __init__(self, sheet: CalamineSheet, findings: Findings) -> None:
        self.rows: list[Row] = sheet.to_python()
        self.top, self.left = sheet.start or min(findings.errors, default=(0, 0))
        self._include(list(findings.errors))
        self._mark(findings)
        self.filled = [at for at, row in enumerate(self.rows) if _is_filled(row)]
        """The rows that hold something of their own, and not just the lower part of merged cells."""
        self.merges = [
            ((first - self.top, left - self.left), (last - self.top, right - self.left))
            for (first, left), (last, right) in sheet.merged_cell_ranges or ()
            if self._holds((first, left))
        ]
        self._fill_merged()

    def _holds(self, place: Place) -> bool:
        return 0 <= place[0] - self.top < len(self.rows) and 0 <= place[1] - self.left < len(self.rows[0])

    def _include(self, places: list[Place]) -> None:
        """The library leaves a formula with no result out of the rectangle."""
        if all(map(self._holds, places)):
            return
        width = len(self.rows[0]) if self.rows else 0
        rows, columns = zip(*places, strict=True)
        top, left = min(self.top, *rows), min(self.left, *columns)
        bottom, right = (
            max(self.top + len(self.rows), max(rows) + 1),
            max(self.left + width, max(columns) + 1),
        )
        check_span(bottom, right)
        wider: list[Row] = [[""] * (right - left) for _ in range(top, bottom)]
        for row, cells in zip(wider[self.top - top :], self.rows, strict=False):
            row[self.left - left : self.left - left + width] = cells
        self.rows, self.top, self.left = wider, top, left

    def _mark(self, findings: Findings) -> None:
        errors = {place: TOO_LONG for place in findings.long_numbers if _has_lost_digits(self._at(place))}
        for place, code in findings.codes:
            value = self._at(place)
            is_whole = type(value) in (int, float) and 0 <= value <= _EXACT_INTEGERS and value == int(value)
            if is_whole and (shown := code.shown(int(value))):
                self._put(place, _Marked(value, shown))
        for place, error in (errors | findings.errors).items():
            self._put(place, _Marked(error=error, cell=cell_name(*place)))

    def _at(self, place: Place) -> Any:
        return self.rows[place[0] - self.top][place[1] - self.left] if self._holds(place) else None

    def _put(self, place: Place, cell: _Marked) -> None:
        self.rows[place[0] - self.top][place[1] - self.left] = cell

    def _fill_merged(self) -> None:
        """A cell merged down over several rows shows its value for all of them, but holds it in the first."""
        filled = 0
        for (first, left), (last, right) in self.merges:
            cell = self.rows[first][left]
            if last > first and _is_amount(cell.value if type(cell) is _Marked else cell):
                corners = (first + self.top, left + self.left), (last + self.top, right + self.left)
                merged = ":".join(cell_name(*corner) for corner in corners)
                cell = (cell if type(cell) is _Marked else _Marked(cell))._replace(merged=merged)
            for row in self.rows[first + 1 : last + 1]:
                row[left] = cell
                filled += 1
            if filled > MAX_SHEET_CELLS:
                raise Invalid("unreadable_file", "The workbook is damaged: its merged cells overlap.")


def final_cell(value: Any) -> Any:
    if isinstance(value, str):
        return text_cell(value)
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, _Marked):
        return {name: final_cell(part) for name, part in value._asdict().items() if part is not None}
    return str(value) if isinstance(value, timedelta) else value


def _is_filled(row: Row) -> bool:
    return any(not isinstance(cell, str) or cell.strip() for cell in row)


def _is_amount(value: Any) -> bool:
    if type(value) is str:
        return any(read_number(text_cell(value) or "", mark) is not None for mark in ".,")
    return type(value) in (int, float)


def _has_lost_digits(value: Any) -> bool:
    """Excel turns each digit after the 15th into 0. Another writer keeps as many as a float holds."""
    if type(value) not in (int, float) or abs(value) < _SIXTEEN_DIGITS:
        return False
    return bool(abs(value) >= _EXACT_INTEGERS or value % 10 == 0 or value % 1 != 0)


def _number(value: float) -> int | Decimal | str:
    if value.is_integer() and abs(value) <= _EXACT_INTEGERS:
        return int(value)
    # A spreadsheet shows 15 digits; those after them are the noise of binary arithmetic.
    shown = Decimal(f"{value:.15g}")
    return Decimal(plain(shown)) if math.isfinite(value) and in_range(Decimal(plain(shown))) else str(shown)
