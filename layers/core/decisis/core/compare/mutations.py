"""The small mistakes that an author could make in a card."""

from collections.abc import Iterator, Mapping
from decimal import Context, Decimal
from typing import Any, Literal, NamedTuple

from decisis.core.codec import MAX_DIGITS, plain
from decisis.core.content.models import Card
from decisis.core.language.parser import parse
from decisis.core.language.syntax import Node

BreakKind = Literal["card_dropped", "bound_moved", "operator_turned"]

_TURNS = {
    "<": ("<=", ">"),
    "<=": ("<", ">="),
    ">": (">=", "<"),
    ">=": (">", "<="),
    "==": ("!=",),
    "!=": ("==",),
}
_OTHER_JUNCTION = {"and": ("&&", "||"), "or": ("||", "&&")}
_OTHER_MACRO = {"all": "exists", "exists": "all"}
_FACTORS = (Decimal("0.9"), Decimal("1.1"))
_DIGITS = Context(prec=MAX_DIGITS)


class Break(NamedTuple):
    kind: BreakKind
    change: str
    edit: dict[str, Any]
    """The keys of the card that differ."""


class _Rewrite(NamedTuple):
    kind: BreakKind
    change: str
    start: int
    end: int
    text: str


def breaks_of(card: Card, params: Mapping[str, Any]) -> Iterator[Break]:
    yield Break("card_dropped", "the card is dropped", {"paused": True})
    for key, source in (("require", card.require), ("when", card.when)):
        if source is None:
            continue
        tree = parse(source)
        for each in (*_moved_bounds(tree, params), *(turn for node in tree.walk() for turn in _turns(node))):
            yield Break(each.kind, each.change, {key: source[: each.start] + each.text + source[each.end :]})


def _moved_bounds(node: Node, params: Mapping[str, Any]) -> Iterator[_Rewrite]:
    value = _constant(node, params)
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        for moved in _neighbours(Decimal(value)):
            change = f"{node.text} becomes {plain(moved)}"
            yield _Rewrite("bound_moved", change, node.start, node.end, f"({plain(moved)})")
        return
    # An index or a number of decimal places is no bound.
    is_positional = node.kind in ("select", "has") or (
        node.kind == "call" and node.value in ("round", "substring")
    )
    for child in node.children[:1] if is_positional else node.children:
        yield from _moved_bounds(child, params)


def _constant(node: Node, params: Mapping[str, Any]) -> Any:
    if node.kind == "select":
        container, key = node.children
        if (container.kind, container.value, key.kind) == ("name", "params", "literal"):
            return params.get(key.value)
    return node.value if node.kind == "literal" else None


def _neighbours(value: Decimal) -> list[Decimal]:
    """A tenth either way; a small whole number, which is likely a count, moves by one."""
    if abs(value) < 10 and value == value.to_integral_value():
        return [_DIGITS.subtract(value, 1), _DIGITS.add(value, 1)]
    return [_DIGITS.multiply(value, factor) for factor in _FACTORS]


def _turns(node: Node) -> Iterator[_Rewrite]:
    if node.kind == "call" and node.value in _TURNS:
        left, right = node.children
        for turned in _TURNS[node.value]:
            change = f"{node.value} becomes {turned} in {node.text}"
            yield _Rewrite("operator_turned", change, left.end, right.start, f" {turned} ")
    elif node.kind in _OTHER_JUNCTION:
        old, new = _OTHER_JUNCTION[node.kind]
        text = "(" + f" {new} ".join(f"({term.text})" for term in node.children) + ")"
        yield _Rewrite("operator_turned", f"{old} becomes {new} in {node.text}", node.start, node.end, text)
    elif node.kind == "loop" and node.value in _OTHER_MACRO:
        other = _OTHER_MACRO[node.value]
        start = node.source.index(node.value, node.children[0].end)
        change = f"{node.value} becomes {other} in {node.text}"
        yield _Rewrite("operator_turned", change, start, start + len(node.value), other)
