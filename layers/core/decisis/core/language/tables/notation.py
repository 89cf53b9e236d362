"""Reads the cells of a table. An input cell is a test in DMN's notation, whose ends are expressions."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from decisis.core.language.parser import KEYWORDS, MAX_LENGTH, parse
from decisis.core.language.syntax import Mistake, Node
from decisis.core.language.tables.cell_tests import ANY, CONDITION, Comparison, Test

_TEXT = r"""[rR]?'{3}.*?'{3}|[rR]?"{3}.*?"{3}|[rR]'[^']*'|[rR]"[^"]*"|'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*\""""
_TOKEN = re.compile(rf"{_TEXT}|\w+|\.\.|\S", re.DOTALL)
_OPERATOR = re.compile(r"[<>!=]=|[<>=]")
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_PLAIN_TEXT = re.compile(r"""'[^'\\\n]*'|"[^"\\\n]*\"""")
_NEGATION = re.compile(r"not\s*\((.*)\)", re.DOTALL)
_ENDS_AN_OPERAND = re.compile(r"""[\w)\]}'"]""").fullmatch
_LOWER = {"[": ">=", "(": ">", "]": ">"}
_UPPER = {"]": "<=", ")": "<", "[": "<"}
TESTED = "\u01c3"
"""A letter that no content uses as a name, as long as the `?` that it stands for."""
_RANGE_ADVICE = "Write a range as [1..5], with ( or ) for an end that is left out."


class Span(NamedTuple):
    start: int
    end: int


class Written(NamedTuple):
    """One comparison of a cell, and where its end stands."""

    operator: str
    span: Span


def parse_value(source: str) -> Node:
    """As `parse`. Most cells are one literal, and a table has too many of them for the grammar's pace."""
    text = source.strip()
    if number := _NUMBER.fullmatch(text):
        return Node("literal", Decimal(text) if number[1] else int(text), (), text, 0, len(text))
    if _PLAIN_TEXT.fullmatch(text) and len(text) <= MAX_LENGTH:
        return Node("literal", text[1:-1], (), text, 0, len(text))
    if text in KEYWORDS:
        return Node("literal", KEYWORDS[text], (), text, 0, len(text))
    return parse(source)


def parse_test(cell: str, tested: str) -> Test:
    """Each end of the result is a syntax tree. `tested` is the expression that `?` stands for."""
    alternatives, negated = layout(cell)
    if not alternatives:
        return ANY
    return Test(
        tuple(tuple(_comparison(cell, each, tested) for each in written) for written in alternatives), negated
    )


def layout(cell: str) -> tuple[list[tuple[Written, ...]], bool]:
    """The alternatives of a cell, none for `-`, and whether `not(…)` stands around them."""
    if len(cell) > MAX_LENGTH:
        raise Mistake(f"longer than the limit of {MAX_LENGTH:,} characters.", cell, MAX_LENGTH)
    whole = _trimmed(cell, 0, len(cell))
    if cell[whole.start : whole.end] in ("", "-"):
        return [], False
    if negation := _NEGATION.fullmatch(cell, *whole):
        whole = Span(*negation.span(1))
    return [_alternative(cell, span) for span in _items(cell, whole)], negation is not None


def ends_of(cell: str) -> Iterator[tuple[int, str]]:
    """Each expression in a test, and where it starts. `?` is spelt as the name `TESTED`."""
    for alternative in layout(cell)[0]:
        for _, (start, end) in alternative:
            yield start, _with_input(cell[start:end], TESTED)


def _trimmed(cell: str, start: int, end: int) -> Span:
    text = cell[start:end]
    start += len(text) - len(text.lstrip())
    return Span(start, start + len(text.strip()))


def _items(cell: str, whole: Span) -> Iterator[Span]:
    """The parts between the outermost commas. The brackets of `]1..5[` point outwards."""
    start, depth, previous = whole.start, 0, ","
    for token in _TOKEN.finditer(cell, *whole) if "," in cell else ():
        text = token[0]
        if text == "," and not depth:
            yield _trimmed(cell, start, token.start())
            start = token.end()
        elif text == "[" and cell[token.end() : whole.end].lstrip()[:1] in (",", ""):
            depth -= 1
        elif text in ("(", "[", "{") or (text == "]" and previous == "," and not depth):
            depth += 1
        elif text in (")", "]", "}"):
            depth -= 1
        previous = text
    yield _trimmed(cell, start, whole.end)


def _alternative(cell: str, span: Span) -> tuple[Written, ...]:
    start, end = span
    if start == end:
        raise Mistake("a test is missing here.", cell, start)
    if operator := _OPERATOR.match(cell, start, end):
        return (Written(operator[0] if operator[0] != "=" else "==", _trimmed(cell, operator.end(), end)),)
    dots = [token for token in _TOKEN.finditer(cell, start, end) if token[0] == ".."] if ".." in cell else []
    if not dots:
        return (Written("==", span),)
    if len(dots) > 1 or cell[start] not in _LOWER or cell[end - 1] not in _UPPER:
        raise Mistake(f"this is no range. {_RANGE_ADVICE}", cell, start)
    return (
        Written(_LOWER[cell[start]], _trimmed(cell, start + 1, dots[0].start())),
        Written(_UPPER[cell[end - 1]], _trimmed(cell, dots[0].end(), end - 1)),
    )


def _comparison(cell: str, written: Written, tested: str) -> Comparison:
    source = cell[written.span.start : written.span.end]
    if "?" in source and (condition := _with_input(source, f"({tested})")) != source:
        if written.operator == "==":
            return Comparison(CONDITION, parse(condition))
        source = condition
    try:
        return Comparison(written.operator, parse_value(source))
    except Mistake:
        # Again at its place in the cell, so that the mistake has the cell's column.
        parse(" " * written.span.start + source)
        raise


def _with_input(source: str, tested: str) -> str:
    """A `?` where a value is due stands for the input. After a value it is the `?` of a choice."""
    after_value = False

    def replaced(token: re.Match[str]) -> str:
        nonlocal after_value
        is_input = token[0] == "?" and not after_value
        after_value = is_input or (token[0] != "in" and _ENDS_AN_OPERAND(token[0][-1]) is not None)
        return tested if is_input else token[0]

    return _TOKEN.sub(replaced, source)
