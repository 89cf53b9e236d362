"""Writing to the terminal. Users' text is never read as markup or as an escape sequence."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from decisis.core import codec

_PIPE_WIDTH = 200
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def console(*, stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPE_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def plain(value: object, style: str = "") -> Text:
    """Text with its control characters spelt out."""
    return Text(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(value)), style=style)


def say(*parts: str | Text) -> None:
    line = Text.assemble(*(part if isinstance(part, Text) else plain(part) for part in parts))
    console().print(line, soft_wrap=True)


def complain(kind: str, message: str) -> None:
    label = Text(f"{kind}: ", style="bold red" if kind == "error" else "yellow")
    console(stderr=True).print(Text.assemble(label, plain(message)), soft_wrap=True)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of whole numbers stand to the right."""
    body = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, header in enumerate(headers):
        counts = all(isinstance(row[position], int) for row in body)
        table.add_column(plain(header), justify="right" if counts else "left", overflow="fold")
    for row in body:
        table.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    console().print(table, "", sep="")


def print_json(value: Any) -> None:
    """Plain values, or a pydantic shape. Always UTF-8, whatever the terminal's encoding."""
    data = codec.encode(value.model_dump() if hasattr(value, "model_dump") else value)
    text = _RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", msgspec.json.format(data).decode())
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode() + b"\n")
    sys.stdout.flush()


@contextmanager
def working(doing: str) -> Iterator[None]:
    """A spinner, on a terminal only."""
    with console(stderr=True).status(plain(doing)):
        yield
