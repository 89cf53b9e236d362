"""Finding a field's column, settling how it is written, and converting its cells."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from types import NoneType
from typing import Any

from msgspec.structs import replace

from decisis.core.editions import LATEST, Edition
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.cells import Reading, cell_reader
from decisis.core.tabular.coded_cells import CodedCells, Coder, samples
from decisis.core.tabular.conventions import day_order, decimal_mark, refuse_day_numbers
from decisis.core.tabular.date_formats import horizon_at, is_iso, read_moment
from decisis.core.tabular.field_spec import FieldSpec, order_of, strptime_pattern
from decisis.core.tabular.marks import Face, unmarked
from decisis.core.tabular.number_formats import is_bare, read_number, read_plain_numbers
from decisis.core.tabular.table import Table
from decisis.core.tabular.texts import are_plain, is_cut_off, is_error, tidy
from decisis.core.unknown import Unknown

__all__ = [
    "Reading",
    "Usage",
    "convert",
    "folded",
    "is_figure",
    "is_inferred_as_text",
    "is_plain",
    "legible",
    "settle",
]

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
_is_padded = re.compile(r"\D*0\d").match


@dataclass(frozen=True)
class Usage:
    """All that bears on how a table is read, beside its cells and its fields."""

    edition: Edition = LATEST
    now: str | None = None
    keys: frozenset[str] = frozenset()
    """The fields by which subjects or rows are found."""
    summed: frozenset[str] = frozenset()
    """The fields that rules only add up, in which a merged amount therefore counts once."""


_PLAIN_USAGE = Usage()


def folded(header: str) -> str:
    """A header without what people vary freely: letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", header).casefold().split())


def settle(table: Table, name: str, spec: FieldSpec | None, usage: Usage = _PLAIN_USAGE) -> Reading:
    """Decide, from the whole column, how the field `name` is read."""
    column = _find(table, spec.column or name if spec else name, required=spec is not None)
    reading = Reading(name, column)
    if spec is None and table.origin == "json" and name not in usage.keys:
        return reading
    if table.origin == "text":
        # All that is settled here follows from the distinct cells, which are often few.
        cells = list(dict.fromkeys(samples(table.column(column))))
        kinds = frozenset(map(type, cells))
    else:
        kinds = table.kinds(column)
        if spec and spec.type in ("number", "boolean") and kinds <= _NATIVE[spec.type]:
            return reading
        cells = table.column(column)
    if dict in kinds and table.origin == "sheet":
        reading = replace(reading, face=_face(cells, spec, name in usage.summed))
        cells = legible(cells, reading)
        kinds = frozenset(map(type, cells))
    if str in kinds and usage.edition.tidies_text and not _holds_json(spec) and not is_plain(cells, kinds):
        reading = replace(reading, tidy=True)
        cells = legible(table.column(column) if reading.face else cells, reading)
    if spec is None:
        was_text = table.personal and column in table.personal.erased and column in table.personal.texts
        return _infer(reading, cells) if table.origin == "text" and not was_text else reading
    if kinds <= _NATIVE[spec.type] and (spec.type != "text" or not (reading.tidy or _has_empty(cells))):
        return reading
    if spec.type == "number":
        return replace(reading, type="number", decimal=spec.decimal or decimal_mark(column, _texts(cells)))
    if spec.type in ("date", "timestamp"):
        if table.origin != "json":
            refuse_day_numbers(column, cells, typed=table.origin == "sheet")
        return _of_times(reading, cells, spec, usage)
    return replace(reading, type=spec.type)


def _of_times(reading: Reading, cells: list[Any], spec: FieldSpec, usage: Usage) -> Reading:
    pattern = strptime_pattern(spec.format) if spec.format else None
    return replace(
        reading,
        type=spec.type,
        order=order_of(pattern) if pattern else day_order(reading.column, spec.type, _texts(cells)),
        pattern=pattern,
        timezone=spec.timezone,
        horizon=horizon_at(usage.now) if usage.now and usage.edition.century_follows_now else None,
        abbreviations=usage.edition.reads_zone_abbreviations or "%Z" in (pattern or ""),
    )


def _face(cells: list[Any], spec: FieldSpec | None, summed: bool) -> Face:
    if spec is None:
        # As in a CSV file, a leading zero makes the column one of codes.
        is_text = any(type(cell) is dict and _is_padded(cell.get("shown", "")) for cell in cells)
    else:
        is_text = spec.type not in ("number", "boolean")
    return "shown" if is_text else "once" if summed else "stored"


def _has_empty(cells: list[Any]) -> bool:
    return not all(cells) and "" in cells


def _holds_json(spec: FieldSpec | None) -> bool:
    return spec is not None and spec.type in ("list", "object")


def is_plain(cells: list[Any], kinds: Set[type]) -> bool:
    """Whether the texts among cells of these types can be taken as they are."""
    if kinds <= {str, NoneType}:
        return are_plain(filter(None, cells) if NoneType in kinds else cells)
    return are_plain([cell for cell in cells if type(cell) is str])


def legible(cells: list[Any], reading: Reading) -> list[Any]:
    """The cells as a person reads them, before they have a type. One with no value to give is unknown."""
    invalid = Unknown("invalid_value", reading.name)
    if reading.face:
        cells = unmarked(cells, reading.face, invalid)
    if reading.tidy:
        texts: dict[str, Any] = {cell: tidy(cell) for cell in {cell for cell in cells if type(cell) is str}}
        for cell, text in texts.items():
            if is_error(text) or (reading.type == "text" and is_cut_off(text)):
                texts[cell] = invalid
        cells = [texts[cell] if type(cell) is str else cell for cell in cells]
    return cells


def convert(cells: list[Any], reading: Reading) -> list[Any]:
    """The values of some of the column's cells. The answer may be `cells` itself."""
    if isinstance(cells, CodedCells) and (reading.type or reading.tidy):
        return CodedCells(cells.codes, convert(cells.distinct, reading))
    if reading.face or reading.tidy:
        cells = legible(cells, reading)
    if reading.type is None:
        return cells
    # Only texts are shared between cells: as keys, 1, 1.0 and true are all the same.
    if set(map(type, cells)) <= _NATIVE["text"]:
        coder = Coder(cells)
        return CodedCells(coder.codes, _read_distinct(coder.distinct, reading))
    return list(map(cell_reader(reading), cells))


def _read_distinct(cells: list[Any], reading: Reading) -> list[Any]:
    if reading.type == "number" and reading.decimal == ".":
        texts = [cell for cell in cells if type(cell) is str]
        if numbers := read_plain_numbers(texts):
            each = iter(numbers)
            return [next(each) if type(cell) is str else cell for cell in cells]
    return list(map(cell_reader(reading), cells))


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


def _infer(reading: Reading, cells: list[Any]) -> Reading:
    """An undeclared CSV column is typed only when every cell agrees; otherwise it stays text."""
    texts = _texts(cells)
    if all(text.lower() in ("true", "false") for text in texts):
        return replace(reading, type="boolean")
    if all(map(_is_number, texts)):
        return replace(reading, type="number", decimal=decimal_mark(reading.column, texts))
    return reading


def is_inferred_as_text(cells: list[Any]) -> bool:
    """Of a CSV file's column. Mostly its first cell tells."""

    def texts() -> Iterator[str]:
        return (tidy(cell) for cell in cells if type(cell) is str and not is_error(tidy(cell)))

    return not (all(text.lower() in ("true", "false") for text in texts()) or all(map(_is_number, texts())))


def _is_number(text: str) -> bool:
    return bool(is_bare(text)) and (read_number(text, ".") is not None or read_number(text, ",") is not None)
