"""The quick way through a CSV file in which every line has the header's width."""

import csv
from collections.abc import Iterator

_BLOCK_CHARACTERS = 16_000
_MOST_PARSED_ALONE = 20
"""After so many lines with quotes, the rest of a block goes to the parser whole."""
_LINE_END = "\0"
"""No file that gets here has one."""


class Irregular(Exception):
    """Some line needs a closer look."""


def column_blocks(text: str, separator: str, width: int, skip: int) -> Iterator[list[list[str]]]:
    """The columns of some lines at a time, after the first `skip`. Cells may still be padded."""
    text = (text.replace("\r\n", "\n") if "\r" in text else text).rstrip("\n") + "\n"
    start = 0
    while start < len(text):
        block = text[start : text.find("\n", start + _BLOCK_CHARACTERS) + 1 or None]
        if "\r" in block or len(block) > csv.field_size_limit():
            raise Irregular
        cells, lines = _cells(block, separator), block.count("\n")
        *columns, ends = (cells[number :: width + 1] for number in range(width + 1))
        # A line break inside quotes leaves too few ends, and a line of another width moves them.
        if len(cells) != lines * (width + 1) or ends.count(_LINE_END) != lines or _has_blank_row(columns):
            raise Irregular
        yield [column[skip:] for column in columns] if skip else columns
        start, skip = start + len(block), max(skip - lines, 0)


def _cells(block: str, separator: str) -> list[str]:
    """Those of all lines in one list. Only a line with a quote needs the parser."""
    cells, start = [], 0
    for _ in range(_MOST_PARSED_ALONE):
        if (quote := block.find('"', start)) < 0:
            break
        first, last = block.rfind("\n", 0, quote) + 1, block.index("\n", quote) + 1
        cells += _record(block[start:first], separator)
        cells += _record(block[first:last], separator)
        start = last
    cells += _record(block[start:], separator)
    return cells


def _record(lines: str, separator: str) -> list[str]:
    """Whole lines read as one, with a cell for the end of each."""
    record = lines.replace("\n", f"{separator}{_LINE_END}{separator}")[:-1]
    if '"' not in record:
        return record.split(separator) if record else []
    try:
        return next(csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise Irregular from None


def _has_blank_row(columns: list[list[str]]) -> bool:
    rows = map("".join, zip(*columns, strict=True))
    return not all(map(str.strip, columns[0])) and not all(map(str.strip, rows))
