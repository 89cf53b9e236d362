"""CSV, with a comma, semicolon, tab or bar between the cells."""

import csv
import io
import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from decisis.core.refusals import Invalid
from decisis.core.tabular.table import MAX_ROWS, Table
from decisis.files.grid import (
    HEAD_ROWS,
    Header,
    build_coded_table,
    build_table,
    find_header,
    text_cell,
)
from decisis.files.limits import MAX_CELLS, check_extent
from decisis.files.regular_csv import Irregular, column_blocks

_SEPARATORS = ",;\t|"
_HEAD_BYTES = 1_000_000
_MOST_CODED_BYTES = 10_000_000
_STATED_SEPARATOR = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*(?=[\r\n])', re.IGNORECASE)

_Trial = tuple[tuple[int, ...], str, Header]


def _layout(text: str, expected: Sequence[str], columns: Sequence[str] | None) -> tuple[bytes, str, Header]:
    """The lines without a `sep=`, their separator and their header."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        message = f"Line {line} holds a NUL byte, so the file is not plain text. Save it as UTF-8 CSV."
        raise Invalid("unreadable_file", message)
    stated = _STATED_SEPARATOR.match(text)
    data = text[stated.end() if stated else 0 :].encode(errors="replace")
    separators = stated[1] if stated else _SEPARATORS
    present = [each for each in separators if each.encode() in data]
    if len(present) == 1:
        # With one separator and every expected name in the first row, no other row can change the answer.
        _, separator, header = _trial(data, present[0], expected, columns, most_rows=1)
        if header.matches == len(expected) > 1:
            return data, separator, header
    trials: list[_Trial] = []
    for each in separators:
        # Without a separator a row is one cell, which cannot match two expected names.
        if each in present or all(header.matches < 2 for _, _, header in trials):
            trials.append(_trial(data, each, expected, columns))
    _, separator, header = max(trials, key=lambda trial: trial[0])
    if not header.names:
        next(_rows(data, separator), None)
        raise Invalid("unreadable_file", "The file is empty.")
    return data, separator, header


def split_lines(text: str) -> tuple[str, Iterator[tuple[int, list[str]]]]:
    """The separator, and each row that is not empty with the line on which it starts."""
    data, separator, _ = _layout(text, (), None)
    return separator, _rows(data, separator)


def read_delimited(text: str, expected: Sequence[str], columns: Sequence[str] | None) -> Table:
    data, separator, header = _layout(text, expected, columns)
    _check_size(data, separator, header)
    numbers = array("I")
    # A spreadsheet does not show the line of a `sep=`.
    rows = _rows(data, separator, numbers.append, first=0 if _STATED_SEPARATOR.match(text) else 1)
    lengths = [len(row) for _, row in islice(rows, header.skip)]
    del numbers[:]
    names = header.names
    if lengths and lengths[-1] > len(names):
        names = names + [""] * _unnamed_columns(data, separator, header, lengths[-1])
    if len(data) <= _MOST_CODED_BYTES:
        with suppress(Irregular):
            blocks = column_blocks(data, separator, len(names), header.skip)
            return build_coded_table(names, blocks, header.skip + 1)
    fitted = _fitted(rows, len(names), max(lengths, default=0), separator)
    return build_table(names, fitted, numbers, "text", text_cell)


def _unnamed_columns(data: bytes, separator: str, header: Header, headed: int) -> int:
    """How many of the blank cells that end the header's line have something under them.

    With commas they count only if every line has them, since an unquoted `1,200` would fill one too.
    """
    width = filled = len(header.names)
    for _, row in islice(_rows(data, separator), header.skip, None):
        if separator == "," and len(row) != headed:
            return 0
        if "".join(row[filled:headed]).strip():
            filled = max(at + 1 for at, cell in enumerate(row[:headed]) if cell.strip())
    return filled - width


def _check_size(data: bytes, separator: str, header: Header) -> None:
    """Counting rows is far quicker than keeping their cells, and counting lines mostly spares that too."""
    most = min(MAX_ROWS, MAX_CELLS // len(header.names))
    if len(data) > most and data.count(b"\n") > most:
        rows = islice(_rows(data, separator), header.skip, header.skip + most + 1)
        check_extent(sum(1 for _ in rows), len(header.names))


def _trial(
    data: bytes,
    separator: str,
    expected: Sequence[str],
    columns: Sequence[str] | None,
    most_rows: int = HEAD_ROWS,
) -> _Trial:
    """How well a separator explains the top of the file."""
    head: list[list[str]] = []
    # The sample may end inside a quoted cell; a real fault shows when the file is read.
    with suppress(Invalid):
        head.extend(row for _, row in islice(_rows(data[:_HEAD_BYTES], separator), most_rows))
    if not head:
        return (-1,), separator, Header([], 0)
    header = find_header(head, expected, columns)
    width = len(header.names)
    rows = head[max(header.skip - 1, 0) :]
    if header.skip and len(set(map(len, rows))) == 1:
        width = max(width, len(rows[0]))  # Its last columns may have no name.
    fitting = sum(len(row) >= width and not any(row[width:]) for row in rows)
    return (header.matches, fitting if width > 1 else 0, width, fitting), separator, header


def _rows(
    data: bytes, separator: str, note: Callable[[int], None] | None = None, first: int = 1
) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it starts.

    `note` gets the number of each in a spreadsheet, where a cell of several lines takes one row.
    """
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="ignore", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for number, row in enumerate(reader, first):
            if "".join(row).strip():
                if note:
                    note(number)
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quote is not closed where its cell ends; a quote inside a cell is written twice"
        if "field limit" in str(error):
            cause = f"a cell is longer than the limit of {csv.field_size_limit():,} characters, or {cause}"
        raise Invalid("unreadable_file", f"Line {line}: {cause}.") from None


def _fitted(
    rows: Iterator[tuple[int, list[str]]], width: int, headed: int, separator: str
) -> Iterator[list[str]]:
    """An unquoted `1,200` pushes its row one cell on, which may show only as a blank that other rows lack.

    `headed` counts the cells of the header's line, blank ones too.
    """
    first_lines: dict[int, int] = {}
    for line, row in rows:
        first_lines.setdefault(len(row), line)
        if len(row) == width:
            yield row
            continue
        if "".join(row[width:]).strip():
            raise _too_long(line, len(row), width, separator)
        yield row[:width] + [""] * (width - len(row))
    lengths = [length for length in first_lines if length >= width]
    if separator == "," and len(lengths) > 1 and (most := max(lengths)) > headed:
        raise _too_long(first_lines[most], most, width, separator)


def _too_long(line: int, cells: int, width: int, separator: str) -> Invalid:
    advice = f"Put quotes around a cell that holds {separator!r}, or remove a stray one."
    return Invalid(
        "unreadable_file", f"Line {line} has {cells} cells, but there are {width} columns. {advice}"
    )
