"""Measuring an XLSX archive before it is opened.

The reader lays a sheet out as a full rectangle and copies a shared text into each cell that uses it.
It runs in native code, where running out of memory ends the process, so sizes are taken from the XML first.
"""

import io
import re
import zipfile
import zlib
from collections import Counter

from decisis.core.refusals import Invalid, TooLarge
from decisis.files.limits import check_bytes

MAX_SHEET_CELLS = 10_000_000
_MAX_PARTS = 10_000
_UNPACKED = "The workbook, once unpacked,"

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


def measured_copy(data: bytes) -> io.BytesIO:
    """The workbook, packed again without compression: what is read is exactly what was measured."""
    parts = _unpack(data)
    if "xl/workbook.xml" not in map(str.lower, parts):
        raise Invalid("unreadable_file", "The file is an archive, not a workbook. Save it as XLSX or CSV.")
    lengths: list[int] = []
    for name, xml in parts.items():
        if name.lower().endswith("sharedstrings.xml"):
            parts[name] = _SHARED_COUNT.sub(b"", xml, count=1)
            lengths = list(map(len, _SHARED_TEXT.split(_PREFIX.sub(rb"<\1", xml))))[1:]
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, xml in parts.items():
            if b"sheetData" in xml:
                _check_sheet(_PREFIX.sub(rb"<\1", xml), lengths)
            archive.writestr(zipfile.ZipInfo(name), xml)
    copy.seek(0)
    return copy


def _unpack(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
            check_bytes(sum(each.file_size for each in members), _UNPACKED)
            if len(members) > _MAX_PARTS:
                raise TooLarge(
                    "file_too_large", f"The workbook has more parts than the limit of {_MAX_PARTS:,}."
                )
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
                raise zipfile.BadZipFile("unknown compression")
            return {each.filename: archive.open(each).read(each.file_size + 1) for each in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise _damaged() from None


def _damaged() -> Invalid:
    return Invalid("unreadable_file", "The workbook is damaged or incomplete. Save it again.")


def _check_sheet(xml: bytes, shared_lengths: list[int]) -> None:
    if _ODD_TAG.search(xml):  # The patterns below hold only for attributes as spreadsheets write them.
        raise _damaged()
    letters, numbers = set(), set()
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        numbers.add(cell[2])
    rows = max((int(number) for number in numbers if number), default=0)
    columns = max((_column_number(each) for each in letters if each), default=0)
    if None in letters:
        # A cell without a place follows the one before it, so these are upper bounds.
        rows = max([rows, *map(int, _ROW_NUMBER.findall(xml))]) + xml.count(b"<row")
        columns = max(map(_column_number, set(_CELL_PLACE.findall(xml))), default=0)
        columns += max(row.count(b"<c") for row in xml.split(b"</row>"))
    if rows * columns > MAX_SHEET_CELLS:
        raise TooLarge(
            "too_many_cells",
            f"A sheet spans {rows:,} rows and {columns:,} columns, more than the limit of "
            f"{MAX_SHEET_CELLS:,} cells. Clear any stray cell far from the table.",
        )
    uses = Counter(int(use[1]) for use in _SHARED_USE.finditer(xml))
    known = (index for index in uses if index < len(shared_lengths))
    check_bytes(sum(shared_lengths[index] * uses[index] for index in known), _UNPACKED)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))
