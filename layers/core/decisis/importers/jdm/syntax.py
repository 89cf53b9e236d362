"""Parses ZEN: its ordinary expressions, and the tests of a column that has a field."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from decisis.importers.faults import Malformed, Untranslatable
from decisis.importers.tokens import Tokens

_TOKEN = re.compile(
    r"""\s*+(?:
    (?P<number>[0-9][0-9_]*(?:\.(?!\.)[0-9_]*)?(?:[eE][+-]?[0-9]{1,3})?)
    |(?P<text>'[^']*'|"[^"]*")
    |(?P<word>[A-Za-z_$\#][A-Za-z0-9_$\#]*)
    |(?P<sign>\.\.|\?\?|[<>=!]=|\S))""",
    re.VERBOSE,
)
_TEMPLATE_TEXT = re.compile(r"(?:[^`$]|\$(?!\{))*")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_BINDING = {"or": 10, "and": 20, **dict.fromkeys(COMPARISONS, 30), "+": 40, "-": 40}
_BINDING |= {"*": 60, "/": 60, "%": 60, "^": 70, "??": 80}
_PREFIXES = {"not": 50, "!": 50, "-": 200, "+": 200}
_LITERALS = {"true": True, "false": False, "null": None}
CLOSURES = ("all", "some", "none", "one", "filter", "map", "flatMap", "count")
_TRUTHS = ("contains", "startsWith", "endsWith", "matches", "isNumeric", "all", "some", "none", "one")
_TRUTHS_OF_DATES = (
    "isSame",
    "isBefore",
    "isAfter",
    "isSameOrBefore",
    "isSameOrAfter",
    "isValid",
    "isLeapYear",
    "isYesterday",
    "isToday",
    "isTomorrow",
)


class Syntax(NamedTuple):
    """`kind` is literal, name, member, slice, call, method, closure, prefix, binary, choice, list, map,
    interval or template. `value` is the literal, name, function, operator, or an interval's brackets."""

    kind: str
    value: Any = None
    parts: tuple["Syntax", ...] = ()
    alias: str = "#"
    """What a closure calls its item."""

    def names(self, name: str) -> bool:
        return self.value == name if self.kind == "name" else any(part.names(name) for part in self.parts)


INPUT = Syntax("name", "$")


def parse_expression(source: str) -> Syntax:
    parser = _Parser(source)
    tree = parser.expression()
    if parser.tokens.next.text in ("=", ";"):
        raise Untranslatable("an assignment has no equal here. To compare, write ==")
    parser.tokens.finish()
    return tree


def parse_test(source: str) -> Syntax:
    """The test as an expression on `$`. Its commas, `or` and `and` all group from the left."""
    parser = _Parser(source)
    tree = parser.test()
    while joint := parser.tokens.accept(",", "or", "and"):
        tree = Syntax("binary", "and" if joint == "and" else "or", (tree, parser.test()))
    parser.tokens.finish()
    return tree


def _meaning(tree: Syntax) -> str | None:
    """How a test without an operator is compared with `$`. None where it is a condition by itself."""
    if tree.kind in ("list", "interval"):
        return "in"
    if tree.kind == "prefix":
        return _meaning(tree.parts[0])
    if tree.kind == "choice":
        then, otherwise = map(_meaning, tree.parts[1:])
        return then if then == otherwise else "=="
    if tree.kind == "binary":
        return None if tree.value in (*COMPARISONS, "and", "or", "??") else "=="
    is_truth = tree.kind in ("call", "closure", "method") and tree.value in (*_TRUTHS, *_TRUTHS_OF_DATES)
    return None if is_truth else "=="


class _Parser:
    def __init__(self, source: str) -> None:
        self.tokens = Tokens(source, _TOKEN)
        self._in_test = False

    def test(self) -> Syntax:
        self._in_test = True
        if self._operator() in COMPARISONS:
            return Syntax("binary", self._take_operator(), (INPUT, self.expression()))
        tree = self.expression()
        if self._operator() in COMPARISONS:
            return Syntax("binary", self._take_operator(), (tree, self.expression()))
        if meaning := _meaning(tree):
            return Syntax("binary", meaning, (INPUT, tree))
        return tree if tree.kind != "choice" and tree.value != "??" else Syntax("call", "bool", (tree,))

    def _operator(self) -> str:
        text = self.tokens.next.text
        return "not in" if text == "not" and self.tokens.second.text == "in" else text

    def _take_operator(self) -> str:
        return " ".join(self.tokens.take().text for _ in self._operator().split())

    def expression(self, least: int = 0) -> Syntax:
        tree = self._operand()
        while _BINDING.get(operator := self._operator(), -1) >= least:
            if self._in_test and operator in ("and", "or"):
                break
            self._take_operator()
            tree = Syntax("binary", operator, (tree, self.expression(_BINDING[operator] + (operator != "^"))))
        if not least and self.tokens.accept("?"):
            then = self.expression()
            self.tokens.expect(":")
            return Syntax("choice", None, (tree, then, self.expression()))
        return tree

    def _operand(self) -> Syntax:
        if prefix := self.tokens.accept(*_PREFIXES):
            return Syntax("prefix", prefix.replace("!", "not"), (self.expression(_PREFIXES[prefix]),))
        tree = self._primary()
        while tree.kind != "interval" and (suffixed := self._suffixed(tree)):
            tree = suffixed
        return tree

    def _suffixed(self, tree: Syntax) -> Syntax | None:
        tokens = self.tokens
        if tokens.accept("."):
            if tokens.next.kind != "word":
                raise tokens.unexpected()
            name = tokens.take().text
            if tokens.accept("("):
                return Syntax("method", name, (tree, *tokens.listed(self.expression, ")")))
            return Syntax("member", None, (tree, Syntax("literal", name)))
        # The bracket that ends `[1..5[` starts no index.
        if tokens.next.text != "[" or tokens.second.text in ("", ",", ")", "and", "or", "?"):
            return None
        tokens.take()
        start = Syntax("literal", Decimal(0)) if tokens.next.text == ":" else self.expression()
        if tokens.expect(":", "]") == "]":
            return Syntax("member", None, (tree, start))
        ends = () if tokens.next.text == "]" else (self.expression(),)
        tokens.expect("]")
        return Syntax("slice", None, (tree, start, *ends))

    def _primary(self) -> Syntax:
        tokens, token = self.tokens, self.tokens.next
        if token.kind in ("sign", "end") and token.text not in ("(", "[", "]", "{", "`"):
            raise tokens.unexpected()
        tokens.take()
        if token.kind == "number":
            return Syntax("literal", Decimal(token.text.replace("_", "")))
        if token.kind == "text":
            return Syntax("literal", token.text[1:-1])
        if token.kind == "word":
            return self._named(token.text)
        if token.text == "`":
            return self._template()
        if token.text == "{":
            return Syntax(
                "map", None, tuple(part for pair in tokens.listed(self._entry, "}") for part in pair)
            )
        return self._bracketed(token.text)

    def _named(self, name: str) -> Syntax:
        if name in _LITERALS:
            return Syntax("literal", _LITERALS[name])
        if name in ("and", "or", "in"):
            raise Malformed(f"'{name}' has nothing before it")
        if not self.tokens.accept("("):
            return Syntax("name", name)
        if name not in CLOSURES:
            return Syntax("call", name, tuple(self.tokens.listed(self.expression, ")")))
        in_test, self._in_test = self._in_test, False
        source = self.expression()
        alias = self.tokens.take().text if self.tokens.accept("as") else "#"
        self.tokens.expect(",")
        body, self._in_test = self.expression(), in_test
        self.tokens.expect(")")
        return Syntax("closure", name, (source, body), alias)

    def _bracketed(self, opening: str) -> Syntax:
        tokens = self.tokens
        if opening == "[" and tokens.accept("]"):
            return Syntax("list")
        first = self.expression()
        if opening == "]" or tokens.next.text == "..":
            tokens.expect("..")
            high = self.expression()
            return Syntax("interval", (opening == "[", tokens.expect("]", ")", "[") == "]"), (first, high))
        if opening == "(":
            tokens.expect(")")
            return first
        others = tokens.listed(self.expression, "]") if tokens.expect(",", "]") == "," else []
        return Syntax("list", None, (first, *others))

    def _entry(self) -> tuple[Syntax, Syntax]:
        if self.tokens.next.kind == "word":
            key = Syntax("literal", self.tokens.take().text)
        elif self.tokens.accept("["):
            key = self.expression()
            self.tokens.expect("]")
        else:
            key = self._primary()
        self.tokens.expect(":")
        return key, self.expression()

    def _template(self) -> Syntax:
        tokens, parts = self.tokens, []
        while found := _TEMPLATE_TEXT.match(tokens.source, tokens.consumed):
            parts += [Syntax("literal", found[0])] if found[0] else []
            if found.end() == len(tokens.source):
                break
            if tokens.source[found.end()] == "`":
                tokens.move_to(found.end() + 1)
                return Syntax("template", None, tuple(parts))
            tokens.move_to(found.end() + len("${"))
            parts.append(self.expression())
            tokens.expect("}")
        raise Malformed("the template has no closing `")
