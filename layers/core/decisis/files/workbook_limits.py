"""Measuring a workbook before it is opened.

The reader lays a sheet out as a full rectangle and copies a shared text into each cell that uses it.
It runs in native code, where running out of memory ends the process, so sizes are taken from the XML first.
"""

import re
from collections import Counter

from decisis.core.refusals import TooLarge
from decisis.files.limits import check_bytes
from decisis.files.package import UNPACKED, Package, damaged

MAX_SHEET_CELLS = 10_000_000

_PREFIX = re.compile(rb"<(/?)[^\s<>/:]++:")
_ODD_TAG = re.compile(
    rb"<(?:c|row)(?=\s)(?!(?:\s++[\w:]++\s*+=\s*+(?:\"[\w .:+-]{0,40}+\"|'[\w .:+-]{0,40}+'))*+\s*+/?>)"
    rb"|<(?:c|row)(?=\s)(?>[^<>]*?\sr\s*=){2}"
)
_ROW_NUMBER = re.compile(rb"<row\s[^<]*?\br\s*=\s*[\"'](\d{1,40})")
_FILLED_CELL = re.compile(
    rb"<c(?=[\s>])(?:[^<>]*?\sr\s*=\s*[\"']([A-Za-z]{1,40})(\d{1,40})[\"'])?[^<>]*+(?<!/)>"
)
_CELL_PLACE = re.compile(rb"<c\s[^<]*?\br\s*=\s*[\"']([A-Za-z]{1,40})")
_SHARED_USE = re.compile(rb"\st\s*=\s*[\"']s[\"'][^<]{0,200}<v[^<>]{0,40}>\s*(\d{1,10})")
_SHARED_TEXT = re.compile(rb"<si[\s>/]")
_SHARED_COUNT = re.compile(rb"\suniqueCount\s*=\s*(?:\"[^\"<]*\"|'[^'<]*')")


def measure(package: Package) -> None:
    """Refuse one that is too large. Its sheets' tags lose their prefixes, so that patterns can read them."""
    package.shared_strings = _SHARED_COUNT.sub(b"", package.shared_strings, count=1)
    lengths = list(map(len, _SHARED_TEXT.split(_PREFIX.sub(rb"<\1", package.shared_strings))))[1:]
    for name, xml in package.sheets.items():
        package.sheets[name] = _PREFIX.sub(rb"<\1", xml)
        _check_sheet(package.sheets[name], lengths)


def _check_sheet(xml: bytes, shared_lengths: list[int]) -> None:
    if _ODD_TAG.search(xml):  # The patterns below hold only for attributes as spreadsheets write them.
        raise damaged()
    letters, numbers = set(), set()
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        numbers.add(cell[2])
    rows = max((int(number) for number in numbers if number), default=0)
    columns = max((column_number(each) for each in letters if each), default=0)
    if None in letters:
        # A cell without a place follows the one before it, so these are upper bounds.
        rows = max([rows, *map(int, _ROW_NUMBER.findall(xml))]) + xml.count(b"<row")
        columns = max(map(column_number, set(_CELL_PLACE.findall(xml))), default=0)
        columns += max(row.count(b"<c") for row in xml.split(b"</row>"))
    check_span(rows, columns)
    uses = Counter(int(use[1]) for use in _SHARED_USE.finditer(xml))
    known = (index for index in uses if index < len(shared_lengths))
    check_bytes(sum(shared_lengths[index] * uses[index] for index in known), UNPACKED)


def check_span(rows: int, columns: int) -> None:
    if rows * columns > MAX_SHEET_CELLS:
        raise TooLarge(
            "too_many_cells",
            f"A sheet spans {rows:,} rows and {columns:,} columns, more than the limit of "
            f"{MAX_SHEET_CELLS:,} cells. Clear any stray cell far from the table.",
        )


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))
