"""Any supported file as a table. The content tells the format; a name or media type only breaks ties."""

import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from decisis.core import codec
from decisis.core.refusals import Invalid, Refusal, Unreadable
from decisis.core.tabular.table import Table
from decisis.files.delimited import read_delimited
from decisis.files.documents import parse_document, starts_as_json
from decisis.files.limits import check_bytes, check_extent
from decisis.files.text import Decoded, decode

if TYPE_CHECKING:
    from decisis.core.content.models import Read

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_YAML_PREAMBLE = r"(?:\s++|#[^\r\n]*+|%YAML[^\r\n]*+|---(?=\s))*+"
_starts_as_yaml_rows = re.compile(_YAML_PREAMBLE + r"-\s+(?:\{|[^\r\n,;|:]+:\s)").match
_starts_as_yaml_mapping = re.compile(_YAML_PREAMBLE + r"(?:[\[{]|[^\r\n,;|:]+:\s)").match
_has_object_lines = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{").match
_is_one_object_line = re.compile(r"\s*+\{[^\r\n]*+\s*+").fullmatch

Format = Literal["csv", "json", "jsonl", "yaml"]


class OneObject(NamedTuple):
    value: dict[str, Any]
    decoded: Decoded


def read_table(
    data: bytes,
    *,
    hint: str = "",
    expected: Sequence[str] = (),
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Table:
    """`expected` names help to find the header and the sheet; `columns` names those of a headerless file."""
    found = read_file(data, hint=hint, expected=expected, columns=columns, encoding=encoding)
    if isinstance(found, Table):
        return found
    return _noted(table_of(_rows_in(found.value, expected), "rows"), found.decoded)


def read_for(read: "Read", data: bytes, hint: str, encoding: str | None = None) -> Table:
    """An `encoding` that came with the file goes before the read's."""
    expected, encoding = expected_columns(read), encoding or read.encoding
    return read_table(data, hint=hint, expected=expected, columns=read.columns, encoding=encoding)


def expected_columns(read: "Read") -> list[str]:
    if read.fields:
        return [spec.column or name for name, spec in read.fields.items()]
    return [read.key] if read.key else read.index or []


def read_file(
    data: bytes,
    *,
    hint: str = "",
    expected: Sequence[str] = (),
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Table | OneObject:
    """As `read_table`, but a file that holds one object gives that object."""
    check_bytes(len(data))
    if data.startswith(_OLD_OFFICE):
        message = (
            "The file is an old .xls workbook or has a password. Save it as XLSX without one, or as CSV."
        )
        raise Invalid("unreadable_file", message)
    if data.startswith(_ZIP):
        from decisis.files.workbook import read_workbook

        return read_workbook(data, expected, columns)
    decoded = decode(data, "The file", encoding)
    text = decoded.text
    if text.startswith("```"):
        raise Invalid(
            "unreadable_file", "Line 1 opens a Markdown code fence. Remove both lines of backticks."
        )
    match _format(text, hint.lower()):
        case "csv":
            return _noted(read_delimited(text, expected, columns), decoded)
        case "jsonl":
            value = _json_lines(text)
        case "json":
            value = _json(text)
        case "yaml":
            value = parse_document(text, "The file")
    return OneObject(value, decoded) if isinstance(value, dict) else _noted(table_of(value, "rows"), decoded)


def _noted(table: Table, decoded: Decoded) -> Table:
    table.warnings += decoded.warnings()
    table.assumed_encoding = decoded.assumed
    return table


def table_of(rows: Any, place: str) -> Table:
    """Rows that came as JSON. `place` is where they stand, for messages."""
    table = Table.of_json(rows, place, "invalid_rows")
    check_extent(table.size, len(table.names))
    return table


def _format(text: str, hint: str) -> Format:
    if _has_object_lines(text) or (re.search("jsonl|ndjson", hint) and _is_one_object_line(text)):
        return "jsonl"
    if starts_as_json(text):
        return "json"
    if _starts_as_yaml_rows(text) or (re.search(r"ya?ml\b", hint) and _starts_as_yaml_mapping(text)):
        return "yaml"
    return "json" if re.match(r"\s*(?:\{|\[\s*[\[{\d\"'])", text) or _commented_json(text, hint) else "csv"


def _commented_json(text: str, hint: str) -> bool:
    return "json" in hint and text.lstrip().startswith(("[", "//", "/*"))


def _json(text: str) -> Any:
    try:
        return codec.decode(text.encode(errors="replace"), "The file")
    except Unreadable as refusal:
        offset = re.search(r"\(byte (\d+)\)", refusal.message)
        line = text.encode(errors="replace").count(b"\n", 0, int(offset[1]) if offset else None) + 1
        raise Invalid("unreadable_file", f"Line {line}: {refusal.message}") from None


def _json_lines(text: str) -> list[Any]:
    rows = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                rows.append(codec.decode(line.encode(errors="replace"), "it"))
            except Refusal as refusal:
                raise Invalid("unreadable_file", f"Line {number}: {refusal.message}") from None
            check_extent(len(rows))
    return rows


def _rows_in(document: dict[str, Any], expected: Sequence[str]) -> Any:
    """One object is a row, unless it only wraps the list of rows."""
    lists = [key for key, value in document.items() if isinstance(value, list)]
    if any(name in document for name in expected):
        return [document]
    if len(document) == len(lists) == 1:
        return document[lists[0]]
    if any(isinstance(item, dict) for key in lists for item in document[key][:1]):
        raise Invalid("invalid_rows", f"The file should be a list of rows, not an object with '{lists[0]}'.")
    return [document]
