"""Expressions of the rule language as they are put together, with what is known of their values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from decisis.core import codec
from decisis.core.language.parser import KEYWORDS, MAX_LENGTH
from decisis.importers.faults import Untranslatable

Kinds = frozenset[str]
NUMBER, TEXT, BOOLEAN, NOTHING, LIST, OBJECT, MOMENT = (
    frozenset([name]) for name in ("number", "text", "boolean", "null", "list", "object", "timestamp")
)
ANY = NUMBER | TEXT | BOOLEAN | NOTHING | LIST | OBJECT
"""What JSON can hold. Kinds are named as the function `type` names them."""

CHOICE, OR, AND, RELATION, SUM, PRODUCT, PREFIX, ATOM = range(8)
_LEVELS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "%": PRODUCT}
_ESCAPED = re.compile(r"['\\\x00-\x1f\x7f-\x9f\u2028\u2029]")
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_NOT_CONSTANT = object()


@dataclass(frozen=True)
class Term:
    """Its text gives the source's value, or unknown. `level` is how tightly the text binds."""

    text: str
    kinds: Kinds = ANY
    level: int = ATOM
    value: Any = _NOT_CONSTANT
    parts: tuple["Term", ...] = ()
    """The items of a list that is written out, the terms of `&&` and `||`, or the arguments of a call."""
    head: str = ""
    """What joins the `parts`: `[]`, an operator or a function."""
    may_miss: bool = False
    """It selects a field that may not be there."""
    tolerant: "Term | None" = None
    """The same, with null in place of each missing field that it would pass on."""
    needs: tuple["Term", ...] = ()
    """Conditions without which the source engine raises an error."""
    fallible: bool = False
    """The source may raise an error even so. The text is then unknown."""
    loose: bool = False
    """The text may have a value although a need is not met."""
    digits: "frozenset[str] | Term | None" = None
    """How the source spells its numbers: as one of these, with so many places, or with no trailing zeros."""
    unordered: bool = False
    """A list whose order is not the source's."""

    def __post_init__(self) -> None:
        if len(self.text) > MAX_LENGTH:
            raise Untranslatable(f"it comes to more than the limit of {MAX_LENGTH:,} characters")

    @property
    def constant(self) -> bool:
        return self.value is not _NOT_CONSTANT

    def at(self, level: int) -> str:
        """Its text, in brackets if it binds less tightly than that."""
        return self.text if self.level >= level else f"({self.text})"


def literal(value: str | bool | int | Decimal | None) -> Term:
    if isinstance(value, str):
        quoted = _ESCAPED.sub(
            lambda hit: "\\" + (hit[0] if hit[0] in "'\\" else f"u{ord(hit[0]):04x}"), value
        )
        return Term(f"'{quoted}'", TEXT, value=value)
    if value is None or isinstance(value, bool):
        word = next(word for word, each in KEYWORDS.items() if each is value)
        return Term(word, NOTHING if value is None else BOOLEAN, value=value)
    if not codec.in_range(value) or len(text := format(Decimal(value), "f")) > codec.MAX_DIGITS:
        raise Untranslatable(codec.NUMBER_LIMIT.rstrip("."))
    return Term(text, NUMBER, PREFIX if text[0] == "-" else ATOM, Decimal(value), digits=frozenset([text]))


TRUE, FALSE, NULL = literal(True), literal(False), literal(None)


def made(text: str, kinds: Kinds, level: int, parts: Iterable[Term], head: str = "") -> Term:
    """A term that fails wherever one of its parts does."""
    parts = tuple(parts)
    needs = {need.text: need for part in parts for need in part.needs}
    fallible, loose = any(part.fallible for part in parts), any(part.loose for part in parts)
    return Term(
        text, kinds, level, parts=parts, head=head, needs=(*needs.values(),), fallible=fallible, loose=loose
    )


def call(function: str, kinds: Kinds, *arguments: Term) -> Term:
    return made(f"{function}({_listed(arguments)})", kinds, ATOM, arguments, function)


def method(receiver: Term, function: str, kinds: Kinds, *arguments: Term) -> Term:
    text = f"{receiver.at(ATOM)}.{function}({_listed(arguments)})"
    return made(text, kinds, ATOM, (receiver, *arguments), function)


def macro(source: Term, function: str, variable: str, body: Term, kinds: Kinds) -> Term:
    """The body's needs are about each item, so it is for the caller to state them."""
    term = method(source, function, kinds, Term(variable), replace(body, needs=()))
    return replace(term, head="", parts=())


def binary(left: Term, operator: str, right: Term, kinds: Kinds = BOOLEAN) -> Term:
    level = _LEVELS.get(operator, RELATION)
    text = f"{left.at(max(level, SUM))} {operator} {right.at(level + 1)}"
    return made(text, kinds, level, (left, right), operator)


def negative(number: Term) -> Term:
    if number.constant and number.kinds == NUMBER:
        return literal(number.value.copy_negate() if number.value else number.value)
    return made(f"-{number.at(ATOM)}", number.kinds & NUMBER or number.kinds, PREFIX, [number])


def negation(test: Term) -> Term:
    if test.kinds == BOOLEAN and test.constant:
        return replace(literal(not test.value), needs=test.needs)
    if test.head == "!":
        return replace(test.parts[0], needs=test.needs, kinds=BOOLEAN)
    if test.head in ("==", "!="):
        turned = binary(test.parts[0], "!=" if test.head == "==" else "==", test.parts[1])
        return replace(test, text=turned.text, head=turned.head)
    return made(f"!{test.at(ATOM)}", BOOLEAN, PREFIX, [test], "!")


def all_of(*tests: Term) -> Term:
    return _joined("&&", AND, tests, decisive=False)


def any_of(*tests: Term) -> Term:
    return _joined("||", OR, tests, decisive=True)


def _joined(operator: str, level: int, tests: Iterable[Term], decisive: bool) -> Term:
    flat = {each.text: each for test in tests for each in (test.parts if test.head == operator else [test])}
    flat.pop(literal(not decisive).text, None)
    if literal(decisive).text in flat or not flat:
        return literal(decisive if flat else not decisive)
    # Of `a || (a && b)` only `a` is left.
    inner = "&&" if decisive else "||"
    parts = {
        text: {part.text for part in each.parts} if each.head == inner else {text}
        for text, each in flat.items()
    }
    flat = {
        text: each for text, each in flat.items() if not any(other < parts[text] for other in parts.values())
    }
    if len(flat) == 1:
        return next(iter(flat.values()))
    text = f" {operator} ".join(each.at(RELATION) for each in flat.values())
    return made(text, BOOLEAN, level, flat.values(), operator)


def choice(test: Term, then: Term, otherwise: Term) -> Term:
    if test.kinds == BOOLEAN and test.constant:
        return then if test.value else otherwise
    if test.head == "!":
        return choice(test.parts[0], otherwise, then)
    if test.kinds == BOOLEAN and (then.text, otherwise.text) == ("true", "false"):
        return test
    text = f"{test.at(OR)} ? {then.at(OR)} : {otherwise.text}"
    return made(text, then.kinds | otherwise.kinds, CHOICE, (test, then, otherwise))


def list_of(items: Iterable[Term]) -> Term:
    items = tuple(items)
    return made(f"[{_listed(items)}]", LIST, ATOM, items, "[]")


def map_of(entries: Mapping[str, Term]) -> Term:
    text = ", ".join(f"{literal(key).text}: {value.text}" for key, value in entries.items())
    return made(f"{{{text}}}", OBJECT, ATOM, entries.values())


def select(container: Term, key: str | Term, kinds: Kinds = ANY) -> Term:
    if isinstance(key, str) and is_plain_name(key):
        return replace(made(f"{container.at(ATOM)}.{key}", kinds, ATOM, [container]), may_miss=True)
    index = literal(key) if isinstance(key, str) else key
    return replace(
        made(f"{container.at(ATOM)}[{index.text}]", kinds, ATOM, (container, index)), may_miss=True
    )


def is_plain_name(name: str) -> bool:
    return _PLAIN_NAME.fullmatch(name) is not None and name not in (*KEYWORDS, "in")


def as_cell(term: Term) -> Any:
    """A number or a truth stands in a table as itself, and anything else as its expression."""
    if term.constant and term.kinds <= NUMBER | BOOLEAN | NOTHING:
        return codec.decode_stored(term.text)
    return term.text


def _listed(terms: Iterable[Term]) -> str:
    return ", ".join(term.text for term in terms)
