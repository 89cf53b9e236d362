"""The quick way through a CSV file in which every line has the header's width."""

import csv
import re
from collections.abc import Iterator

_BLOCK_BYTES = 32_000
_MOST_PARSED_ALONE = 20
"""After so many lines with quotes, the rest of a block goes to the parser whole."""
_LINE_END = "\0"
"""No file that gets here has one."""
_next_line = re.compile(rb"\n(?![\r\n])").search


class Irregular(Exception):
    """Some line needs a closer look."""


def column_blocks(data: bytes, separator: str, width: int, skip: int) -> Iterator[list[list[str]]]:
    """The columns of some lines of UTF-8 at a time, after the first `skip`. Cells may still be padded."""
    for block in _blocks(data):
        if "\r" in block or len(block) > csv.field_size_limit():
            raise Irregular
        # The lines are read as one record, with a cell for the end of each.
        record = block.replace("\n", f"{separator}{_LINE_END}{separator}")
        cells, lines = _cells(record, separator), (len(record) - len(block)) // 2
        *columns, ends = [cells[number :: width + 1] for number in range(width + 1)]
        # A line break inside quotes leaves too few ends, and a line of another width moves them.
        if len(cells) != lines * (width + 1) or ends.count(_LINE_END) != lines or _has_blank_row(columns):
            raise Irregular
        yield [column[skip:] for column in columns] if skip else columns
        skip = max(skip - lines, 0)


def _blocks(data: bytes) -> Iterator[str]:
    """Whole lines, each ending in a line feed. They are decoded here, which spares copies of the file."""
    start = 0
    while start < len(data):
        end = found.end() if (found := _next_line(data, start + _BLOCK_BYTES)) else len(data)
        block = data[start:end].decode()
        block = block.replace("\r\n", "\n") if "\r" in block else block
        yield block if end < len(data) else block.rstrip("\n") + "\n"
        start = end


def _cells(record: str, separator: str) -> list[str]:
    """Only a line with a quote needs the parser."""
    cells, start = [], 0
    for _ in range(_MOST_PARSED_ALONE):
        if (quote := record.find('"', start)) < 0:
            break
        if (before := record.rfind(_LINE_END, start, quote)) >= 0:
            cells += record[start : before + 1].split(separator)
            start = before + 2
        after = record.index(_LINE_END, quote)
        cells += _parsed(record[start : after + 1], separator)
        start = after + 2
    if rest := record[start:-1]:
        cells += _parsed(rest, separator) if '"' in rest else rest.split(separator)
    return cells


def _parsed(record: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise Irregular from None


def _has_blank_row(columns: list[list[str]]) -> bool:
    rows = map("".join, zip(*columns, strict=True))
    return not all(map(str.strip, columns[0])) and not all(map(str.strip, rows))
