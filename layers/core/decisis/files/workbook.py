"""XLSX workbooks. Numbers become exact, and dates ISO text, so that every cell can be stored as JSON."""

import math
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from decisis.core.codec import in_range, plain
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table
from decisis.files.grid import HEAD_ROWS, Header, Row, build_table, find_header, tidy
from decisis.files.workbook_limits import MAX_SHEET_CELLS, measured_copy

_EXACT_INTEGERS = 2**53


class _Sheet(NamedTuple):
    name: str
    header: Header
    rows: list[Row]


def read_workbook(data: bytes, expected: Sequence[str], columns: Sequence[str] | None) -> Table:
    try:
        sheet = _choose(_sheets(data, expected, columns), expected)
    except BaseException as error:
        # A panic of the native reader is no Exception, and its class cannot be imported.
        if isinstance(error, CalamineError | ValueError | OverflowError) or "Panic" in type(error).__name__:
            raise Invalid("unreadable_file", f"The workbook cannot be read: {error}") from None
        raise
    names = sheet.header.names
    width = max(len(sheet.rows[0]), len(names))
    rows = (row + [""] * (width - len(row)) for row in sheet.rows[sheet.header.skip :])
    return build_table(names + [""] * (width - len(names)), rows, "sheet", _cell)


def _sheets(data: bytes, expected: Sequence[str], columns: Sequence[str] | None) -> Iterator[_Sheet]:
    with CalamineWorkbook.from_filelike(measured_copy(data)) as workbook:
        for each in workbook.sheets_metadata:
            if each.typ != SheetTypeEnum.WorkSheet or each.visible != SheetVisibleEnum.Visible:
                continue
            if rows := _rows(workbook.get_sheet_by_name(each.name)):
                head = [list(map(_cell, row)) for row in rows[:HEAD_ROWS]]
                yield _Sheet(each.name, find_header(head, expected, columns), rows)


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


def _rows(sheet: CalamineSheet) -> list[Row]:
    rows: list[Row] = sheet.to_python()
    if rows:
        _fill_merged(sheet, rows)
    return [row for row in rows if any(not isinstance(cell, str) or cell.strip() for cell in row)]


def _fill_merged(sheet: CalamineSheet, rows: list[Row]) -> None:
    """A cell merged down over several rows shows its value for all of them, but holds it in the first."""
    top, left = sheet.start or (0, 0)
    filled = 0
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if 0 <= first - top < len(rows) and 0 <= column - left < len(rows[0]):
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
                filled += 1
        if filled > MAX_SHEET_CELLS:
            raise Invalid("unreadable_file", "The workbook is damaged: its merged cells overlap.")


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value) if isinstance(value, timedelta) else value


def _number(value: float) -> int | Decimal | str:
    if value.is_integer() and abs(value) <= _EXACT_INTEGERS:
        return int(value)
    # A spreadsheet shows 15 digits; those after them are the noise of binary arithmetic.
    shown = Decimal(f"{value:.15g}")
    return Decimal(plain(shown)) if math.isfinite(value) and in_range(Decimal(plain(shown))) else str(shown)
