"""A table as the cells of two sheets. Reading them gives the very same table."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from decisis.core import codec
from decisis.core.content.tables import TableSpec, cell_text
from decisis.core.language.syntax import Mistake
from decisis.core.language.tables.notation import parse_value
from decisis.core.refusals import Refusal
from decisis.importers.sheets.columns import ColumnReader, ReadColumn
from decisis.importers.sheets.grids import Cell
from decisis.importers.sheets.values import Reader

_QUOTED = re.compile(r"'([^'\\]*)'")
_CLOSED_RANGE = re.compile(r"\[([\d.]+)\.\.([\d.]+)\]")
_PLAIN_NAME = re.compile(r"\w+(?: \w+)*", re.ASCII)
_DIGITS_KEPT = 15
_LONGEST_CELL = 30_000


def grid_of(table: dict[str, Any]) -> list[list[Any]]:
    """A band with When and Then, the header, and the rows."""
    spec = TableSpec.model_validate(table)
    count, reader = len(spec.inputs), ColumnReader(Reader(None), exported=True)
    band = ["When"] * count + ["Then"] * len(spec.outputs)
    header = [name if _PLAIN_NAME.fullmatch(name) else f"{{{name}}}" for name in spec.names]
    columns = [
        _column(cells, reader.tests if at < count else reader.outputs)
        for at, cells in enumerate(zip(*spec.rows, strict=True))
    ]
    return [band, header, *map(list, zip(*columns, strict=True))]


def settings_of(name: str, table: dict[str, Any], params: dict[str, Any]) -> list[list[str]]:
    """A value that is too long for one cell goes on in the next."""
    settings = {"name": name, **{key: value for key, value in table.items() if key != "rows"}}
    texts = {
        key: codec.encode(value).decode()
        for key, value in (settings | ({"params": params} if params else {})).items()
    }
    return [
        [key, *(f"{{{text[at : at + _LONGEST_CELL]}}}" for at in range(0, len(text), _LONGEST_CELL))]
        for key, text in texts.items()
    ]


def _column(cells: Sequence[Any], read: Callable[[list[Cell]], ReadColumn]) -> list[Any]:
    """Each cell as a person would type it, if it reads back the same, and otherwise in braces."""
    written: dict[bytes, Any] = {}
    for cell in cells:
        if (key := codec.canonical(cell)) not in written:
            for candidate in _spellings(cell):
                with suppress(Refusal):
                    if codec.canonical(read([Cell(candidate, 0, 0)]).cells[0]) == key:
                        written[key] = candidate
                        break
    return [written[codec.canonical(cell)] for cell in cells]


def _spellings(cell: Any) -> Iterator[Any]:
    if not isinstance(cell, str):
        digits = Decimal(cell or 0).normalize().as_tuple().digits
        yield from (
            [cell]
            if cell is not None and len(digits) <= _DIGITS_KEPT and abs(cell) < 10**_DIGITS_KEPT
            else []
        )
        yield from (text := cell_text(cell) or "", f"{text}0" if "." in text else f"{text}.0")
        return
    plain = ["any"] if cell == "-" else [_CLOSED_RANGE.sub(r"\1 - \2", _QUOTED.sub(r"\1", cell))]
    with suppress(Mistake):
        if cell[:1] == "'" and (tree := parse_value(cell)).kind == "literal":
            plain += [tree.value, f'"{tree.value}"']
    yield from (each for each in plain if each == each.strip() != "" and each.isprintable())
    yield f"{{{cell}}}"
