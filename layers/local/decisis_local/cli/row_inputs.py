"""A table for an app that reads no rows: each row is the input of a run."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any

from decisis import clock
from decisis.core.compiler.logic import Logic
from decisis.core.language.syntax import Node
from decisis.core.language.values import as_text
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.cells import Reading
from decisis.core.tabular.columns import Usage, convert, folded, legible, settle
from decisis.core.tabular.date_formats import is_iso
from decisis.core.tabular.field_spec import FieldSpec, FieldType
from decisis.core.tabular.marks import displayed
from decisis.core.tabular.table import Table
from decisis.core.unknown import Unknown

_FIELD_TYPES: dict[str, FieldType] = {"string": "text", "number": "number", "integer": "number"}
_FIELD_TYPES |= {"boolean": "boolean", "array": "list", "object": "object"}
_TESTED_TYPES: dict[type, FieldType] = {
    str: "text",
    Decimal: "number",
    bool: "boolean",
    datetime: "timestamp",
}


class RowInputs:
    def __init__(self, logics: Sequence[Logic]) -> None:
        properties = (logics[0].content.input_contract or {}).get("properties", {})
        self._declared = {
            name: each.get("type") for name, each in properties.items() if isinstance(each, dict)
        }
        tested = {each for logic in logics for each in _tested_types(logic)}
        names = [name for name, _ in tested]
        self._tested = {name: kind for name, kind in tested if names.count(name) == 1}
        self._edition = logics[0].edition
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
        """Cells take their types from `input_contract`, else from the tables, else from the column."""
        rows = [table.shown_row(position) for position in range(table.size)]
        if table.origin == "json":
            return rows
        headers = set(map(folded, table.names))
        named = [name for name in self.names if folded(name) in headers]
        others = [name for name in table.names if self._takes_any and folded(name) not in map(folded, named)]
        usage = Usage(edition=self._edition, now=clock.now())
        for name in named + others:
            kind = _FIELD_TYPES.get(str(self._declared.get(name)))
            read_as = kind or self._tested.get(name)
            reading = settle(table, name, read_as and FieldSpec(type=read_as), usage)
            cells = table.column(reading.column)
            _refuse_unreadable(cells, reading)
            for row, value in zip(rows, convert(cells, reading), strict=True):
                cell = row.pop(reading.column, None)
                if isinstance(value, datetime):
                    value = cell if isinstance(cell, str) and is_iso(cell) else as_text(value)
                # The contract's type has no null, so a blank can only mean that the value is not given.
                if value is not None or kind is None:
                    row[name] = cell if isinstance(value, Unknown) else value
        return rows


def _tested_types(logic: Logic) -> Iterator[tuple[str, FieldType]]:
    """The keys of `input` that decision tables test, each with the types that their cells compare it to."""
    for compiled in logic.tables.values():
        for each in compiled.table.inputs:
            if name := _input_key(each.tree):
                yield from ((name, _TESTED_TYPES[kind]) for kind in each.index.ends if kind in _TESTED_TYPES)


def _input_key(tree: Node) -> str | None:
    """The `x` of `input.x`, `date(input.x)` or `timestamp(input.x)`."""
    if tree.kind == "call" and tree.value in ("date", "timestamp"):
        tree = tree.children[0]
    if tree.kind not in ("select", "optional"):
        return None
    container, key = tree.children
    is_plain = (container.kind, container.value, key.kind) == ("name", "input", "literal")
    return str(key.value) if is_plain else None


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
