"""What a version's rules suggest to add up and to segment by, for someone who writes no expression."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal

from decisis.core.backtest.measures import compile_measures
from decisis.core.compiler.logic import Logic
from decisis.core.language.parser import ORDERINGS, parse
from decisis.core.language.syntax import Node, shortened
from decisis.core.shapes import Shape

_MOST = 50
_COMPUTING = {"*", "/", "sum", "avg", "median", "abs", "round", "floor", "ceil", "number", "double", "size"}
_PASSING_ON = {"+", "-", "min", "max", "coalesce"}
"""These give a number where they are given one."""


class Measure(Shape):
    name: str
    expression: str


class ProposedMeasures(Shape):
    """What the rules compute or compare comes before plain columns."""

    sums: list[Measure]
    segments: list[Measure]


def proposed_measures(logic: Logic) -> ProposedMeasures:
    reader = _Reader(logic)
    return ProposedMeasures(sums=_usable(logic, reader.sums()), segments=_usable(logic, reader.segments()))


def _usable(logic: Logic, found: Iterator[tuple[str, str]]) -> list[Measure]:
    by_name: dict[str, str] = {}
    for name, source in found:
        if len(by_name) < _MOST and len(source) <= 2000 and source not in by_name.values():
            by_name.setdefault(shortened(" ".join(name.split())), source)
    errors = compile_measures(logic, by_name).errors
    return [Measure(name=name, expression=source) for name, source in by_name.items() if name not in errors]


def _select(record: str, column: str) -> str:
    plain = re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", column) and column not in ("in", "true", "false", "null")
    return f"{record}.{column}" if plain else f"{record}[{json.dumps(column, ensure_ascii=False)}]"


def _column(node: Node) -> tuple[str, str] | None:
    """The record and the key of `record.key`."""
    if node.kind in ("select", "optional") and [each.kind for each in node.children] == ["name", "literal"]:
        return node.children[0].value, str(node.children[1].value)
    return None


def _comparisons(node: Node) -> Iterator[Node]:
    """Those about the whole subject, and not about one item of a list."""
    if node.kind == "call" and node.value in ORDERINGS:
        yield node
    elif node.kind != "loop":
        for child in node.children:
            yield from _comparisons(child)


class _Reader:
    def __init__(self, logic: Logic) -> None:
        self._logic, self._spec = logic, logic.content.logic
        subjects = self._spec.subjects
        fields = logic.reads[subjects.read].fields or {} if subjects else {}
        self._types = {name: field.type for name, field in fields.items() if not field.personal}
        self._headings = {name: field.column for name, field in fields.items()}
        self._keys = subjects.columns if subjects else []
        self._numeric_lets: set[str] = set()
        for name in logic.lets:  # Each comes after those that it uses.
            if name in self._spec.let and self._is_number(parse(self._spec.let[name])):
                self._numeric_lets.add(name)

    def sums(self) -> Iterator[tuple[str, str]]:
        spec = self._spec
        compared = list(self._compared())
        texts = {node.text for node in compared}
        named = {name: source for name, source in spec.outputs.items() if name not in spec.let}
        yield from ((name, name) for name in spec.let if name in self._numeric_lets or name in texts)
        yield from (
            (name, source)
            for name, source in named.items()
            if source in texts or self._is_number(parse(source))
        )
        yield from ((self._in_words(node), node.text) for node in compared)
        for column, kind in self._types.items():
            if kind == "number" and column not in self._keys:
                yield f"Total of {self._heading(column)}", f"sum(rows.map(r, {_select('r', column)}))"

    def segments(self) -> Iterator[tuple[str, str]]:
        for column, kind in self._types.items():
            if kind in ("text", "boolean") and [column] != self._keys:
                yield self._heading(column), _select("row", column)
        summed = {source for _, source in self.sums()}
        subjects = self._spec.subjects
        read, record = (subjects.read, "row") if subjects else ("input", "input")
        for use in self._logic.fields_used():
            source = _select(record, use.field)
            if use.read == read and use.type is None and source not in summed and [use.field] != self._keys:
                yield use.field, source

    def _heading(self, field: str) -> str:
        """As the file has it."""
        return self._headings.get(field) or field

    def _in_words(self, node: Node) -> str:
        if column := _column(node):
            return self._heading(column[1])
        if node.kind == "call" and node.value == "sum" and node.children[0].value == "map":
            lines, each = node.children[0].children
            if lines.text == "rows":
                return f"Total of {self._in_words(each)}"
        if node.kind == "call" and node.value == "*":
            return " \N{MULTIPLICATION SIGN} ".join(map(self._in_words, node.children))
        return "Number of lines" if node.text == "size(rows)" else node.label

    def _compared(self) -> Iterator[Node]:
        """What the cards hold against a number."""
        for card in self._logic.cards:
            for source in filter(None, (card.card.require, card.card.when)):
                for comparison in _comparisons(parse(source)):
                    if any(map(self._is_number, comparison.children)):
                        yield from (side for side in comparison.children if side.names - {"params"})

    def _is_number(self, node: Node) -> bool:
        if node.kind == "literal":
            return type(node.value) in (int, Decimal)
        if node.kind == "name":
            return node.value in self._numeric_lets
        if node.kind == "choice":
            return any(map(self._is_number, node.children[1:]))
        if node.kind == "call":
            passed_on = node.value in _PASSING_ON and any(map(self._is_number, node.children))
            return passed_on or node.value in _COMPUTING
        record, key = _column(node) or ("", "")
        if record == "params":
            return type(self._spec.params.get(key)) in (int, Decimal)
        return record == "row" and self._types.get(key) == "number"
