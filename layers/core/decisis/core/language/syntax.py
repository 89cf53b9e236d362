"""The syntax tree. Every node knows the piece of source that it came from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

Kind = Literal["literal", "name", "select", "optional", "has", "call", "and", "or", "choice", "loop", "table"]

SELECTIONS = ("select", "optional", "has")

_LONGEST_LABEL = 400
"""Explanations tell terms apart by their labels, and only a whole one can be put into words."""


def shortened(text: str, longest: int = 80) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


@dataclass(frozen=True, eq=False)
class Node:
    """By `kind`, the `value` and the `children` are:

    literal   the value          none
    name      the name           none
    select    none               container, key (`a.b` is `a["b"]`); `has` likewise
    optional  none               as select, but null where the field or its container is not there
    call      function/operator  the arguments, a method's receiver first
    and, or   none               two terms or more
    choice    none               test, then, otherwise
    loop      the macro          source, body; `variable` is bound in the body
    table     the table          the expressions in it
    """

    kind: Kind
    value: Any = None
    children: tuple["Node", ...] = ()
    source: str = ""
    start: int = 0
    end: int = 0
    variable: str = ""
    depth: int = 0

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @cached_property
    def label(self) -> str:
        """Its text on one line."""
        return shortened(" ".join(self.text.split()), _LONGEST_LABEL)

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that it takes from outside."""
        if self.kind == "name":
            return frozenset([self.value])
        if self.kind == "loop":
            source, body = self.children
            return source.names | (body.names - {self.variable})
        return frozenset().union(*(child.names for child in self.children))

    @cached_property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Mistake(Exception):
    """What is wrong with an expression, at a line and column that count from 1."""

    def __init__(self, message: str, source: str, offset: int) -> None:
        self.line = source.count("\n", 0, offset) + 1
        self.column = offset - source.rfind("\n", 0, offset)
        super().__init__(f"line {self.line}, column {self.column}: {message}")

    def located(self, path: str, card: str | None = None) -> dict[str, Any]:
        """As an entry of a refusal's `errors`."""
        error = {"path": path, "message": str(self), "line": self.line, "column": self.column}
        return error | {"message": f"card '{card}', {self}", "card": card} if card else error

    @classmethod
    def at(cls, node: Node, message: str) -> "Mistake":
        return cls(message, node.source, node.start)
