"""A spreadsheet as tables of content."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from pydantic import field_validator

from decisis.core import codec
from decisis.core.content.tables import Hit
from decisis.core.refusals import Invalid, Refusal
from decisis.core.shapes import StrictInput, suggestion
from decisis.core.tabular.encodings import Encoding
from decisis.importers.sheets.columns import ColumnReader, ReadColumn, verbatim
from decisis.importers.sheets.grids import Sheet, sheets_of
from decisis.importers.sheets.layouts import Column, Layout, exported_layout, label, layout_of
from decisis.importers.sheets.values import Reader, evident_mark

SETTINGS_SHEET = "Decisis settings"
"""Of an exported table: all of it but its rows, as a key and a JSON value in each row."""
_MOST_COMPARED = 300


class SheetOptions(StrictInput):
    """What a spreadsheet may leave open."""

    sheet: str | None = None
    outputs: list[str] | None = None
    matrix: bool = False
    decimal: Literal[".", ","] | None = None
    encoding: Encoding | None = None
    hit: Hit | None = None

    @field_validator("outputs", mode="before", json_schema_input_type=str)
    @classmethod
    def _may_be_one_text(cls, outputs: Any) -> Any:
        return [each.strip() for each in outputs.split(",")] if isinstance(outputs, str) else outputs


class SheetTable(NamedTuple):
    name: str
    table: dict[str, Any]
    notes: list[str]
    params: dict[str, Any]


def tables_of(data: bytes, options: SheetOptions, value_of: Callable[[str], str]) -> list[SheetTable]:
    """One for each sheet that holds a table. `value_of` gives the expression of an input by its name."""
    sheets = sheets_of(data, options.encoding)
    settings = _settings(next((each for each in sheets if each.name == SETTINGS_SHEET), None))
    sheets = [each for each in sheets if each.name != SETTINGS_SHEET]
    if options.sheet is not None:
        names = [each.name for each in sheets]
        if options.sheet not in names:
            hint = suggestion(options.sheet, names)
            raise Invalid("invalid_model", f"sheet: the file has no visible sheet '{options.sheet}'.{hint}")
        sheets = [each for each in sheets if each.name == options.sheet]
    if not sheets:
        raise Invalid("unreadable_file", "The workbook has no visible sheet with anything in it.")
    wide = [each for each in sheets if len(each.rows) > 1 and len(each.rows[0]) > 1]
    if settings is not None:
        return [_exported(sheets[0], settings, options, value_of)]
    return [_typed(each, options, value_of) for each in wide or sheets[:1]]


def _typed(sheet: Sheet, options: SheetOptions, value_of: Callable[[str], str]) -> SheetTable:
    layout = layout_of(sheet, options.outputs, options.matrix)
    reader = ColumnReader(Reader(options.decimal or _decimal_mark(layout), sheet.separator))
    inputs = [
        reader.ranges(each.cells, each.upper) if each.upper else reader.tests(each.cells)
        for each in layout.inputs
    ]
    rows = _rows([*inputs, *(reader.outputs(each.cells) for each in layout.outputs)])
    notes = [*sheet.warnings, *layout.notes]
    notes += [
        f"The column '{each.name}' is in '{read.unit}'. Give its input as a plain number of those."
        for each, read in zip(layout.inputs, inputs, strict=True)
        if read.unit.isalpha()
    ]
    hit = options.hit or ("first" if _has_fallback_rows([row[: len(inputs)] for row in rows]) else "unique")
    if hit == "first" and not options.hit:
        notes.append("Later rows catch what earlier ones leave, so the first match wins. See --hit or `hit`.")
    columns = [
        {"name": each.name, "value": _as_kind(value_of(each.name), read)}
        for each, read in zip(layout.inputs, inputs, strict=True)
    ]
    table = {"hit": hit, "inputs": columns, "outputs": [each.name for each in layout.outputs], "rows": rows}
    return SheetTable(sheet.name, table, notes, {})


def _as_kind(value: str, column: ReadColumn) -> str:
    if column.kind != "date":
        return value
    return (
        f"timestamp({value})" if any("timestamp(" in str(cell) for cell in column.cells) else f"date({value})"
    )


def _rows(columns: list[ReadColumn]) -> list[list[Any]]:
    return list(map(list, zip(*(each.cells for each in columns), strict=True)))


def _decimal_mark(layout: Layout) -> str | None:
    """By outputs and ranges. In a bare test, `1,5` could as well be a list."""
    tests = (cell for column in layout.inputs for cell in (*column.cells, *(column.upper or ())))
    telling = [cell for cell in tests if not label(cell).replace(",", "").isdigit()]
    telling += [
        cell for column in layout.outputs for cell in column.cells if not any(map(str.isalpha, label(cell)))
    ]
    return evident_mark(
        cell.value for cell in telling if isinstance(cell.value, str) and verbatim(cell) is None
    )


def _has_fallback_rows(tests: list[list[Any]]) -> bool:
    """Whether some row is an earlier one with `any` for some of its cells, and none is a later one so."""

    def widens(general: list[Any], special: list[Any]) -> bool:
        return general != special and all(a in ("-", b) for a, b in zip(general, special, strict=True))

    wide = [at for at, row in enumerate(tests) if "-" in row][-_MOST_COMPARED:]
    pairs = [(at, other) for at in wide for other in range(len(tests)) if widens(tests[at], tests[other])]
    return bool(pairs) and all(other < at for at, other in pairs)


def _settings(sheet: Sheet | None) -> dict[str, Any] | None:
    if sheet is None:
        return None
    texts: dict[str, str] = {}
    for key, *parts in sheet.rows:
        texts[label(key)] = "".join(verbatim(each) or label(each) for each in parts)
    try:
        return {
            key: codec.decode(text.encode(), f"Sheet '{SETTINGS_SHEET}', {key},")
            for key, text in texts.items()
        }
    except Refusal as refusal:
        raise Invalid("invalid_model", refusal.message) from None


def _exported(
    sheet: Sheet, settings: dict[str, Any], options: SheetOptions, value_of: Callable[[str], str]
) -> SheetTable:
    """Columns are found by their names, so they may be moved, added and removed."""
    layout = exported_layout(sheet)
    reader = ColumnReader(Reader(options.decimal), exported=True)
    rows = _rows(
        [
            *(reader.tests(each.cells) for each in layout.inputs),
            *(reader.outputs(each.cells) for each in layout.outputs),
        ]
    )

    def described(key: str, column: Column, otherwise: Any) -> Any:
        listed = settings.get(key)
        known = (each for each in (listed if isinstance(listed, list) else ()) if isinstance(each, dict))
        return next((each for each in known if each.get("name") == column.name), otherwise)

    table = {key: value for key, value in settings.items() if key not in ("name", "params")}
    table["inputs"] = [
        described("inputs", each, {"name": each.name, "value": value_of(each.name)}) for each in layout.inputs
    ]
    table["outputs"] = [described("outputs", each, each.name) for each in layout.outputs]
    table |= {"rows": rows, **({"hit": options.hit} if options.hit else {})}
    params = settings.get("params")
    return SheetTable(
        str(settings.get("name", sheet.name)),
        table,
        sheet.warnings,
        params if isinstance(params, dict) else {},
    )
