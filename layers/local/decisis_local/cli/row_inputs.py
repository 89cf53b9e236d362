"""A table for an app that reads no rows: each row is the input of a run."""

from collections.abc import Sequence
from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.cells import Reading
from decisis.core.tabular.columns import convert, folded, legible, settle
from decisis.core.tabular.field_spec import FieldSpec, FieldType
from decisis.core.tabular.marks import displayed
from decisis.core.tabular.table import Table
from decisis.core.unknown import Unknown

_FIELD_TYPES: dict[str, FieldType] = {"string": "text", "number": "number", "integer": "number"}
_FIELD_TYPES |= {"boolean": "boolean", "array": "list", "object": "object"}


class RowInputs:
    def __init__(self, logics: Sequence[Logic]) -> None:
        properties = (logics[0].content.input_contract or {}).get("properties", {})
        self._declared = {
            name: each.get("type") for name, each in properties.items() if isinstance(each, dict)
        }
        taken = [logic.keys_taken("input") for logic in logics]
        self._takes_any = None in taken
        self._taken = sorted({name for names in taken for name in names or ()})
        self.names = sorted({*self._taken, *self._declared})

    def warnings(self, table: Table) -> list[str]:
        spelt = str if table.origin == "json" else folded
        headers = set(map(spelt, table.names))
        absent = [name for name in self._taken if table.size and spelt(name) not in headers]
        return [
            f"A rule names input.{name}, which no row has.{suggestion(name, table.names)}" for name in absent
        ]

    def of(self, table: Table) -> list[dict[str, Any]]:
        """A file's cells take their types from `input_contract`, else from the column as a whole."""
        rows = [table.shown_row(position) for position in range(table.size)]
        if table.origin == "json":
            return rows
        headers = set(map(folded, table.names))
        named = [name for name in self.names if folded(name) in headers]
        others = [name for name in table.names if self._takes_any and folded(name) not in map(folded, named)]
        for name in named + others:
            kind = _FIELD_TYPES.get(str(self._declared.get(name)))
            reading = settle(table, name, kind and FieldSpec(type=kind))
            cells = table.column(reading.column)
            _refuse_unreadable(cells, reading)
            for row, value in zip(rows, convert(cells, reading), strict=True):
                cell = row.pop(reading.column, None)
                # The contract's type has no null, so a blank can only mean that the value is not given.
                if value is not None or kind is None:
                    row[name] = cell if isinstance(value, Unknown) else value
        return rows


def _refuse_unreadable(cells: list[Any], reading: Reading) -> None:
    """An input is JSON, which cannot say that a value is unknown or that two runs share an amount."""
    for position, (cell, value) in enumerate(zip(cells, legible(cells, reading), strict=True)):
        mark = cell if type(cell) is dict else {}
        if type(value) is Unknown:
            place = f"cell {mark['cell']}" if mark else f"row:{position}"
            message = (
                f"Column '{reading.column}': {place} has no value to read: {displayed(cell)}. Give it one."
            )
            raise Invalid("invalid_input", message)
        if "merged" in mark and reading.face == "stored":
            problem = (
                f"Column '{reading.column}' has a number merged over {mark['merged']}, and each row is a run"
            )
            raise Invalid("merged_cells", f"{problem}. Unmerge the cells and give each row its own value.")
