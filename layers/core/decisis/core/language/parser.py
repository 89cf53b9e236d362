"""From source to syntax tree."""

import re
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any

from lark import Token
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive, v_args

from decisis.core import codec
from decisis.core.language.absence import ABSENCE_FUNCTIONS
from decisis.core.language.grammar import recognise
from decisis.core.language.syntax import Kind, Mistake, Node

MAX_LENGTH = 4000
MAX_DEPTH = 64
MACROS = ("all", "exists", "exists_one", "map", "filter")
KEYWORDS = {"true": True, "false": False, "null": None}

ORDERINGS = ("<", "<=", ">", ">=")
_ESCAPE = re.compile(r"\\([xX][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-3][0-7]{2}|.)")
_ESCAPED = dict(zip("abfnrtv\\?\"'`", "\a\b\f\n\r\t\v\\?\"'`", strict=True))


def parse(source: str) -> Node:
    if len(source) > MAX_LENGTH:
        raise Mistake(f"longer than the limit of {MAX_LENGTH:,} characters.", source, MAX_LENGTH)
    try:
        return _Builder(source).transform(recognise(source))
    except VisitError as error:
        raise error.orig_exc from None


def optional(node: Node) -> Node:
    """`a.b.c` as null, and not as unknown, where a field on the way is missing."""
    if node.kind != "select":
        return node
    container, key = node.children
    return replace(node, kind="optional", children=(optional(container), key))


def _span(part: Node | Token) -> tuple[int, int]:
    return (part.start, part.end) if isinstance(part, Node) else (part.start_pos or 0, part.end_pos or 0)


def _is_null(node: Node) -> bool:
    return node.kind == "literal" and node.value is None


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Node]):
    """One method for each rule of the grammar."""

    def __init__(self, source: str) -> None:
        super().__init__(visit_tokens=False)
        self._source = source

    def _node(self, kind: Kind, value: Any, *parts: Node | Token) -> Node:
        """Nodes among `parts` become the children, and tokens only widen the span."""
        children = tuple(part for part in parts if isinstance(part, Node))
        starts, ends = zip(*map(_span, parts), strict=True)
        depth = max((child.depth + 1 for child in children), default=0)
        if depth > MAX_DEPTH:
            raise Mistake(f"nested deeper than the limit of {MAX_DEPTH}.", self._source, min(starts))
        return Node(kind, value, children, self._source, min(starts), max(ends), depth=depth)

    def _call(self, name: Token, *parts: Node | Token) -> Node:
        node = self._node("call", str(name), *parts)
        return (
            replace(node, children=tuple(map(optional, node.children))) if name in ABSENCE_FUNCTIONS else node
        )

    def _mistake(self, part: Node | Token, message: str) -> Mistake:
        return Mistake(message, self._source, _span(part)[0])

    def choice(self, *parts: Node) -> Node:
        return self._node("choice", None, *parts)

    def any(self, *terms: Node) -> Node:
        return self._node("or", None, *terms)

    def every(self, *terms: Node) -> Node:
        return self._node("and", None, *terms)

    def binary(self, left: Node, operator: Token, right: Node) -> Node:
        if operator in ORDERINGS and left.kind == "call" and left.value in ORDERINGS:
            raise self._mistake(operator, "comparisons do not chain. Write a < b && b < c.")
        if operator in ("==", "!=") and (_is_null(left) or _is_null(right)):
            tested, null = (right, left) if _is_null(left) else (left, right)
            return self._node("call", f"{operator} null", tested, null)
        if operator == "in" and right.kind == "call" and right.value == "[]":
            others = tuple(item for item in right.children if not _is_null(item))
            if len(others) < len(right.children):
                return self._node("call", "in or null", left, replace(right, children=others))
        return self._node("call", str(operator), left, right)

    def prefix(self, operator: Token, operand: Node) -> Node:
        return self._node("call", str(operator), operator, operand)

    def field(self, container: Node, name: Token) -> Node:
        return self._node("select", None, container, self._node("literal", str(name), name))

    def index(self, *parts: Node | Token) -> Node:
        return self._node("select", None, *parts)

    def method(self, receiver: Node, name: Token, *rest: Any) -> Node:
        if name not in MACROS:
            return self._call(name, receiver, *rest)
        *arguments, close = rest
        if len(arguments) not in ((2, 3) if name == "map" else (2,)) or arguments[0].kind != "name":
            raise self._mistake(name, f"{name} takes a name and an expression: rows.{name}(r, r.amount > 0).")
        variable = arguments[0].value
        if len(arguments) == 3:
            receiver = replace(self._node("loop", "filter", receiver, arguments[1]), variable=variable)
        return replace(self._node("loop", str(name), receiver, arguments[-1], close), variable=variable)

    def function(self, name: Token, *rest: Any) -> Node:
        if name in MACROS:
            raise self._mistake(name, f"{name} follows a list: rows.{name}(r, r.amount > 0).")
        if name != "has":
            return self._call(name, name, *rest)
        if len(rest) != 2 or rest[0].kind != "select":
            raise self._mistake(name, "has takes one field: has(row.amount).")
        return self._node("has", None, name, *rest[0].children, rest[1])

    def name(self, name: Token) -> Node:
        if name in KEYWORDS:
            return self._node("literal", KEYWORDS[name], name)
        return self._node("name", str(name), name)

    def group(self, opening: Token, inner: Node, close: Token) -> Node:
        outer = self._node(inner.kind, None, opening, inner, close)
        return replace(inner, start=outer.start, end=outer.end, depth=outer.depth)

    def list(self, *parts: Node | Token) -> Node:
        return self._node("call", "[]", *parts)

    def map(self, *parts: Node | Token) -> Node:
        return self._node("call", "{}", *parts)

    def number(self, token: Token) -> Node:
        try:
            number = Decimal(int(token, 16) if token[:2] in ("0x", "0X") else str(token))
        except InvalidOperation:
            number = Decimal("NaN")
        if not codec.in_range(number):
            raise self._mistake(token, codec.NUMBER_LIMIT)
        return self._node("literal", int(number) if token.isdigit() else number, token)

    def text(self, token: Token) -> Node:
        quoted = token.lstrip("rR")
        quotes = 3 if quoted[:3] in ('"""', "'''") else 1
        body = quoted[quotes:-quotes]
        if token[0] not in "rR":
            body = _ESCAPE.sub(lambda escape: self._unescape(escape[1], token), body)
        return self._node("literal", body, token)

    def _unescape(self, escape: str, token: Token) -> str:
        if escape in _ESCAPED:
            return _ESCAPED[escape]
        if len(escape) > 1:
            point = int(escape, 8) if escape.isdigit() else int(escape[1:], 16)
            if point < 0xD800 or 0xDFFF < point <= 0x10FFFF:
                return chr(point)
        raise self._mistake(token, f"\\{escape} is no escape. Write \\\\ for a backslash, or r'...'.")
