"""Finding a field's column, settling how it is written, and converting its cells."""

import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from types import NoneType
from typing import Any

from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.cells import Reading, cell_reader
from decisis.core.tabular.conventions import day_order, decimal_mark, refuse_day_numbers
from decisis.core.tabular.date_formats import is_iso, read_moment
from decisis.core.tabular.field_spec import FieldSpec, order_of, strptime_pattern
from decisis.core.tabular.number_formats import is_bare, read_number
from decisis.core.tabular.table import Table
from decisis.core.unknown import Unknown

__all__ = ["Reading", "convert", "folded", "is_figure", "settle"]

_LISTED_COLUMNS = 40
_NO_VALUE = {NoneType, Unknown}
_NATIVE: dict[str, set[type]] = {
    "text": {str, *_NO_VALUE},
    "number": {int, Decimal, *_NO_VALUE},
    "boolean": {bool, *_NO_VALUE},
    "list": {list, *_NO_VALUE},
    "object": {dict, *_NO_VALUE},
    "date": _NO_VALUE,
    "timestamp": _NO_VALUE,
}


def folded(header: str) -> str:
    """A header without what people vary freely: letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", header).casefold().split())


def settle(table: Table, name: str, spec: FieldSpec | None) -> Reading:
    """Decide, from the whole column, how the field `name` is read."""
    column = _find(table, spec.column or name if spec else name, required=spec is not None)
    if spec is None:
        return _infer(name, column, table.column(column)) if table.origin == "text" else Reading(name, column)
    cells = table.column(column)
    if set(map(type, cells)) <= _NATIVE[spec.type] and (spec.type != "text" or "" not in cells):
        return Reading(name, column)
    if spec.type == "number":
        return Reading(name, column, "number", decimal=spec.decimal or decimal_mark(column, _texts(cells)))
    if spec.type in ("date", "timestamp"):
        if table.origin != "json":
            refuse_day_numbers(column, cells, typed=table.origin == "sheet")
        pattern = strptime_pattern(spec.format) if spec.format else None
        order = order_of(pattern) if pattern else day_order(column, spec.type, _texts(cells))
        return Reading(name, column, spec.type, order=order, pattern=pattern, timezone=spec.timezone)
    return Reading(name, column, spec.type)


def convert(cells: list[Any], reading: Reading) -> list[Any]:
    """The values of some of the column's cells. The answer may be `cells` itself."""
    if reading.type is None:
        return cells
    read = cell_reader(reading)
    # Only texts are shared between cells: as keys, 1, 1.0 and true are all the same.
    if set(map(type, cells)) <= _NATIVE["text"]:
        return list(map({cell: read(cell) for cell in set(cells)}.__getitem__, cells))
    return list(map(read, cells))


def is_figure(text: str) -> bool:
    """Whether it spells a number or a date, in a way that does not sort as its letters do."""
    if is_iso(text):
        return False
    is_number = any(read_number(text, mark) is not None for mark in ".,")
    return is_number or any(read_moment(text, order) for order in ("dmy", "mdy"))


def _find(table: Table, wanted: str, *, required: bool) -> str:
    if table.origin == "json" or wanted in table.names:
        return wanted
    alike = [name for name in table.names if folded(name) == folded(wanted)]
    if len(alike) > 1:
        message = f"Column '{wanted}' could be any of {_listed(alike)}. Name one with the option `column`."
        raise Invalid("ambiguous_column", message, column=wanted)
    if not alike and required:
        found = f"The columns found are {_listed(table.names)}.{suggestion(wanted, table.names)}"
        message = f"Column '{wanted}' is not in the file. {found}"
        raise Invalid("missing_column", message, column=wanted, found=table.names[:_LISTED_COLUMNS])
    return alike[0] if alike else wanted


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED_COLUMNS} more" if len(names) > _LISTED_COLUMNS else ""
    return ", ".join(f"'{name[:80]}'" for name in names[:_LISTED_COLUMNS]) + more


def _texts(cells: list[Any]) -> list[str]:
    """The distinct texts in order of appearance, so that a refusal always quotes the same cells."""
    return [text.strip() for text in dict.fromkeys(cell for cell in cells if type(cell) is str)]


def _infer(name: str, column: str, cells: list[Any]) -> Reading:
    """An undeclared CSV column is typed only when every cell agrees; otherwise it stays text."""
    texts = _texts(cells)
    if all(text.lower() in ("true", "false") for text in texts):
        return Reading(name, column, "boolean")
    if all(map(_is_number, texts)):
        return Reading(name, column, "number", decimal=decimal_mark(column, texts))
    return Reading(name, column)


def _is_number(text: str) -> bool:
    return bool(is_bare(text)) and (read_number(text, ".") is not None or read_number(text, ",") is not None)
