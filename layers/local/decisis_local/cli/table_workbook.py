"""A decision table as an XLSX workbook."""

import io
from typing import Any

from xlsxwriter import Workbook

from decisis.core import codec
from decisis.core.refusals import Invalid
from decisis.importers.sheets.tables import SETTINGS_SHEET, SheetOptions, tables_of
from decisis.importers.sheets.writing import grid_of, settings_of

_LONGEST_SHEET_NAME = 31
_WIDEST_COLUMN = 350
_TEXT = {"num_format": "@", "quote_prefix": True}
"""Excel then takes nothing for a formula or a date, even once the cell is edited."""
_FILLS = {"When": "#DDEBF7", "Then": "#E2EFDA"}


def workbook_of(name: str, table: dict[str, Any], params: dict[str, Any]) -> bytes:
    """It is read back before it is given out."""
    data = _written(name, grid_of(table), settings_of(name, table, params))
    [again] = tables_of(data, SheetOptions(), str)
    if codec.canonical(again.table) != codec.canonical(table):
        raise Invalid("unclear_cell", f"The table '{name}' holds a text that a workbook cannot keep.")
    return data


def _written(name: str, grid: list[list[Any]], settings: list[list[str]]) -> bytes:
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as workbook:
        text = workbook.add_format(_TEXT)
        heads = {
            word: workbook.add_format({**_TEXT, "bold": True, "bg_color": fill})
            for word, fill in _FILLS.items()
        }
        for title, rows in ((name[:_LONGEST_SHEET_NAME], grid), (SETTINGS_SHEET, settings)):
            # Excel keeps that one name for itself.
            sheet = workbook.add_worksheet(f"{title}_" if title.lower() == "history" else title)
            for at, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(
                            at, column, cell, heads[grid[0][column]] if rows is grid and at < 2 else text
                        )
                    else:
                        sheet.write(at, column, cell)
            sheet.freeze_panes(2 if rows is grid else 0, 0)
            sheet.autofit(_WIDEST_COLUMN)
    return out.getvalue()
