"""A manifest as YAML, laid out as a person would: a table's row on each line, with its cells in columns."""

import json
import re
from collections.abc import Iterator
from typing import Any

from decisis.core import codec

_PLAIN = re.compile(r"[A-Za-z_(][^:#\"\n]*(?<! )")
_PLAIN_IN_BRACKETS = re.compile(r"[A-Za-z_][\w.]*(?: [\w.]+)*", re.ASCII)
_WORDS = ("true", "false", "null", "yes", "no", "on", "off", "y", "n")
_UNPRINTABLE = re.compile(r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_WIDEST_COLUMN = 36
_MOST_ALIGNED = 2000
_WIDTH = 110


def manifest_yaml(manifest: dict[str, Any]) -> bytes:
    return "".join(f"{line}\n" for line in _block(manifest, "")).encode()


def _block(mapping: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in mapping.items():
        lead = f"{indent}{_inline(key)}:"
        if isinstance(value, dict) and value:
            yield from (lead, *_block(value, indent + "  "))
        elif isinstance(value, list) and key == "rows" and all(isinstance(row, list) for row in value):
            yield from (lead, *(f"{indent}  - {row}" for row in _aligned(value))) if value else [f"{lead} []"]
        elif isinstance(value, list) and (
            len(lead + _inline(value)) > _WIDTH or any(isinstance(each, dict) for each in value)
        ):
            yield from (lead, *(f"{indent}  - {_inline(each)}" for each in value))
        elif (
            isinstance(value, str)
            and _PLAIN.fullmatch(value)
            and value.isprintable()
            and value.lower() not in _WORDS
        ):
            yield f"{lead} {value}"
        else:
            yield f"{lead} {_inline(value)}"


def _aligned(rows: list[list[Any]]) -> Iterator[str]:
    texts = [[f"{_inline(cell)}," for cell in row] for row in rows]
    widths = [
        min(max(map(len, column)), _WIDEST_COLUMN) if len(rows) <= _MOST_ALIGNED else 0
        for column in zip(*texts, strict=False)
    ]
    for row in texts:
        cells = " ".join(
            cell.ljust(width) for cell, width in zip(row, [*widths, *[0] * len(row)], strict=False)
        )
        yield f"[{cells.rstrip().removesuffix(',')}]"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(key)}: {_inline(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if not isinstance(value, str):
        return codec.encode(value).decode()
    if _PLAIN_IN_BRACKETS.fullmatch(value) and value.lower() not in _WORDS:
        return value
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
