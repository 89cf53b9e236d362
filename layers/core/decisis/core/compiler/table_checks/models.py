"""A finding as the API shows it. Routes that only show one need not load the compiler."""

from typing import Any, Literal

from decisis.core.shapes import Shape

Kind = Literal["gap", "overlap", "unreachable"]


class TableFinding(Shape):
    """`rows` count from 1. `example` has a value for each input."""

    table: str
    kind: Kind
    rows: list[int]
    example: dict[str, Any]
    message: str
