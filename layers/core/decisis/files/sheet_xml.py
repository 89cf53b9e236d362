"""What a sheet's XML tells and the workbook library does not: errors, formulas, formats and hidden rows.

Each pattern runs over the whole sheet in native code, and Python looks only at the cells that it finds.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from decisis.files.code_formats import CodeFormat
from decisis.files.package import Package, is_set
from decisis.files.workbook_limits import check_span, column_number

NEVER_CALCULATED = "a formula that was never calculated"
TOO_LONG = "a number of more than the 15 digits that a spreadsheet keeps"

_PLACE = re.compile(rb"\sr\s*=\s*[\"']([A-Za-z]*)(\d+)[\"']")
_ROW_OR_CELL = re.compile(rb"<(row|c)(?=[\s>/])[^<>]*")
_UNPLACED = re.compile(rb"<(?:c|row)(?=[\s>/])(?![^<>]*?\sr\s*=)")
_ERROR_TYPE = re.compile(rb"t\s*=\s*[\"']e[\"'][^<>]{0,200}+(?<!/)>")
_FORMULA = rb"<f(?=[\s>/])([^<>]*+)>(?:[^<]*+</f>)?\s*+"
_NO_RESULT = re.compile(_FORMULA + rb"(?:</c>|<v\s*/>|<v[^<>]*+>\s*(0(?:\.0*)?)?\s*</v>)")
_SOME_RESULT = re.compile(_FORMULA + rb"<v[^<>]*+>[-\s0.]*+[^<]")
_LONG_NUMBER = re.compile(rb"<v[^<>]*+>\s*+[-+]?(?:\d{16}|[\d.]++[eE]\+?\d)")
_TEXT_TYPE = re.compile(rb"\st\s*=\s*[\"']str[\"']")
_VALUE = re.compile(rb"\s*+(?:<f[^<>]*+>(?:[^<]*+</f>)?\s*+)?<v[^<>]*+>([^<]{1,40})")
_ARRAY = re.compile(rb"(?=.*[\"']array[\"']).*\sref\s*=\s*[\"']([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})")
_HIDDEN_ROW = re.compile(
    rb"<row\s[^<>]*?\b(?:hidden\s*=\s*[\"'](?:1|true)|ht\s*=\s*[\"']0(?:\.0*)?)[\"'][^<>]*"
)

Place = tuple[int, int]
"""A row and a column, counted from 0."""

_column = lru_cache(maxsize=1024)(column_number)


@dataclass(frozen=True)
class Findings:
    errors: dict[Place, str]
    """Why each of these cells has no value to give."""
    long_numbers: list[Place]
    """The cells that may hold a number of 16 digits or more."""
    codes: list[tuple[Place, CodeFormat]]
    hidden_rows: set[int]


def examine(xml: bytes, package: Package, formats: dict[int, CodeFormat]) -> Findings:
    """The package has been measured, so `xml` has no prefixes and no odd tags."""
    if _UNPLACED.search(xml):
        xml = _with_places(xml)
    errors = dict(_never_calculated(xml, package))
    for tag, found in _in_cells(_ERROR_TYPE, xml):
        if found[0][:-1] in tag and (place := _place(tag)):
            value = _VALUE.match(xml, found.end())
            errors[place] = (value[1].decode(errors="replace").strip() if value else "") or "an error"
    long = (_place(tag) for tag, _ in _in_cells(_LONG_NUMBER, xml))
    hidden = (_PLACE.search(tag) for tag in _HIDDEN_ROW.findall(xml))
    rows = {int(found[2]) - 1 for found in hidden if found}
    return Findings(errors, [place for place in long if place], list(_coded(xml, formats)), rows)


def cell_name(row: int, column: int) -> str:
    return f"{_letters(column)}{row + 1}"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _never_calculated(xml: bytes, package: Package) -> Iterator[tuple[Place, str]]:
    """A program that cannot calculate writes no result, or writes 0 and asks its reader to calculate."""
    if (settings := package.settings("calcPr")) is None:
        doubts_zero = not _SOME_RESULT.search(xml)
    else:
        is_done = all(is_set(settings.get(name, "1")) for name in ("calcOnSave", "calcCompleted"))
        doubts_zero = is_set(settings.get("fullCalcOnLoad")) or not is_done
    covered = 0
    for tag, found in _in_cells(_NO_RESULT, xml):
        is_empty_text = not found[0].endswith(b"</c>") and _TEXT_TYPE.search(tag)
        if (found[2] or is_empty_text) and not doubts_zero:
            continue
        if array := _ARRAY.match(found[1]):
            rows = range(int(array[2]) - 1, int(array[4]))
            columns = range(_column(array[1]) - 1, _column(array[3]))
            covered += len(rows) * len(columns)
            check_span(covered, 1)
            yield from ((place, NEVER_CALCULATED) for place in product(rows, columns))
        elif place := _place(tag):
            yield place, NEVER_CALCULATED


def _coded(xml: bytes, formats: dict[int, CodeFormat]) -> Iterator[tuple[Place, CodeFormat]]:
    if formats:
        for found in re.finditer(rb"<c(?=\s)[^<>]*?\ss\s*=\s*[\"'](\d{1,9})[^<>]*+(?<!/)>", xml):
            if (each := formats.get(int(found[1]))) and (place := _place(found[0])):
                yield place, each


def _in_cells(pattern: re.Pattern[bytes], xml: bytes) -> Iterator[tuple[bytes, re.Match[bytes]]]:
    """The first match in each cell, with the cell's opening tag."""
    searched = 0
    for found in pattern.finditer(xml):
        if (start := xml.rfind(b"<c", searched, found.start())) >= 0:
            yield xml[start : xml.find(b">", start)], found
        searched = found.start()


def _place(tag: bytes) -> Place | None:
    found = _PLACE.search(tag)
    return (int(found[2]) - 1, _column(found[1]) - 1) if found and found[1] and int(found[2]) else None


def _with_places(xml: bytes) -> bytes:
    """A row or a cell that names no place follows the one before it."""
    row = column = 0

    def placed(tag: re.Match[bytes]) -> bytes:
        nonlocal row, column
        given = _PLACE.search(tag[0])
        if tag[1] == b"row":
            row, column = int(given[2]) if given else row + 1, 0
            name = str(row)
        else:
            column = _column(given[1]) if given else column + 1
            name = cell_name(row - 1, column - 1)
        return tag[0] if given else b'<%b r="%b"%b' % (tag[1], name.encode(), tag[0][len(tag[1]) + 1 :])

    return _ROW_OR_CELL.sub(placed, xml)
