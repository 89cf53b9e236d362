"""The small mistakes that an author could make in a card, a `let`, a table or a parameter."""

from collections.abc import Iterator, Mapping
from decimal import Context, Decimal
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from decisis.core.codec import MAX_DIGITS, place, plain
from decisis.core.compare.row_mutations import BreakKind, RowBreak, row_breaks
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Card
from decisis.core.language.parser import parse
from decisis.core.language.syntax import Node

MAX_BREAKS = 400

Path = tuple[str | int, ...]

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
    card: Card | None
    """As it is once broken. For a break elsewhere, the first card that it reaches."""
    edit: dict[str, Any]
    """The keys of `logic` that differ."""
    table: str | None = None
    row: RowBreak | None = None


class _Rewrite(NamedTuple):
    kind: BreakKind
    change: str
    start: int
    end: int
    text: str


class _MovedParam(NamedTuple):
    """A number inside a map or a list that an expression searches, so that no text of it can be rewritten."""

    path: Path
    value: Decimal


def breaks_of(logic: Logic) -> list[Break]:
    """One break of each card and `let` in turn, so that a cap on their number leaves none out."""
    counting = [each for each in logic.cards if each.card.on_fail != "warn"]
    moved: set[_MovedParam] = set()
    places = [_card_breaks(logic, each.card, moved) for each in counting]
    for name in (name for name in logic.content.logic.let if name in logic.lets):
        user = next((each.card for each in counting if name in each.whole.lets), None)
        places.append(_let_breaks(logic, name, user, moved))
    for name in logic.tables:
        user = next((each.card for each in counting if name in each.whole.lets), None)
        places.append(islice(_table_breaks(logic, name, user, moved), MAX_BREAKS + 1))
    if source := logic.content.logic.decision:
        places.append(_decision_breaks(logic, source, moved))
    return [each for turn in zip_longest(*places) for each in turn if each]


def _card_breaks(logic: Logic, card: Card, moved: set[_MovedParam]) -> Iterator[Break]:
    def broken(kind: BreakKind, change: str, edit: dict[str, Any]) -> Break:
        cards = [each | edit if each["id"] == card.id else each for each in logic.document["logic"]["cards"]]
        return Break(kind, change, card.model_copy(update=edit), {"cards": cards})

    yield broken("card_dropped", "the card is dropped", {"paused": True})
    for key, source in (("require", card.require), ("when", card.when)):
        for each in _mistakes(source, logic, moved) if source else ():
            if isinstance(each, _MovedParam):
                yield _param_break(logic, each, card)
            else:
                yield broken(each.kind, each.change, {key: _rewritten(source or "", each)})


def _let_breaks(logic: Logic, name: str, user: Card | None, moved: set[_MovedParam]) -> Iterator[Break]:
    lets = logic.content.logic.let
    for each in _mistakes(lets[name], logic, moved):
        if isinstance(each, _MovedParam):
            yield _param_break(logic, each, user)
        else:
            edit = {"let": lets | {name: _rewritten(lets[name], each)}}
            yield Break(each.kind, f"{each.change}, in the let '{name}'", user, edit)


def _table_breaks(logic: Logic, name: str, user: Card | None, moved: set[_MovedParam]) -> Iterator[Break]:
    tables, params = logic.document["logic"]["tables"], list[_MovedParam]()

    def rewrites(source: str) -> Iterator[tuple[BreakKind, str, str]]:
        for each in _mistakes(source, logic, moved):
            if isinstance(each, _MovedParam):
                params.append(each)
            else:
                yield each.kind, each.change, _rewritten(source, each)

    for each in row_breaks(logic.content.logic.tables[name], rewrites):
        rows = tables[name]["rows"].copy()
        rows[each.replaced] = each.rows
        edit = {"tables": tables | {name: tables[name] | {"rows": rows}}}
        yield Break(each.kind, f"{each.change}, in the table '{name}'", user, edit, name, each)
    yield from (_param_break(logic, each, user) for each in params)


def _decision_breaks(logic: Logic, source: str, moved: set[_MovedParam]) -> Iterator[Break]:
    for each in _mistakes(source, logic, moved):
        if isinstance(each, _MovedParam):
            yield _param_break(logic, each, None)
        else:
            yield Break(
                each.kind, f"{each.change}, in the decision", None, {"decision": _rewritten(source, each)}
            )


def _param_break(logic: Logic, moved: _MovedParam, card: Card | None) -> Break:
    change = f"{place(('params', *moved.path))} becomes {plain(moved.value)}"
    params = _replaced(logic.content.logic.params, moved.path, moved.value)
    return Break("bound_moved", change, card, {"params": params})


def _replaced(value: Any, path: Path, new: Decimal) -> Any:
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = _replaced(value[path[0]], path[1:], new)
    return copy


def _rewritten(source: str, rewrite: _Rewrite) -> str:
    return source[: rewrite.start] + rewrite.text + source[rewrite.end :]


def _mistakes(source: str, logic: Logic, moved: set[_MovedParam]) -> Iterator[_Rewrite | _MovedParam]:
    """`moved` holds the parameters that were moved for another expression already."""
    tree = parse(source)
    for each in _moved_bounds(tree, logic.content.logic.params):
        if isinstance(each, _Rewrite):
            yield each
        elif each not in moved:
            moved.add(each)
            yield each
    yield from (turn for node in tree.walk() for turn in _turns(node))


def _moved_bounds(node: Node, params: Mapping[str, Any]) -> Iterator[_Rewrite | _MovedParam]:
    param = _param(node, params)
    value: Any = param[1] if param else node.value if node.kind == "literal" else None
    if _is_number(value):
        for moved in _neighbours(Decimal(value)):
            change = f"{node.text} becomes {plain(moved)}"
            yield _Rewrite("bound_moved", change, node.start, node.end, f"({plain(moved)})")
    elif param:
        yield from _moved_numbers(value, param[0])
    elif node.kind != "has":
        # An index or a number of decimal places is no bound.
        is_positional = node.kind == "select" or (
            node.kind == "call" and node.value in ("round", "substring")
        )
        for child in node.children[:1] if is_positional else node.children:
            yield from _moved_bounds(child, params)


def _param(node: Node, params: Mapping[str, Any]) -> tuple[Path, Any] | None:
    """The place and the value of `params`, or of a part of it that literal keys name."""
    if node.kind == "name" and node.value == "params":
        return (), params
    if node.kind != "select" or node.children[1].kind != "literal":
        return None
    if (outer := _param(node.children[0], params)) is None:
        return None
    (path, container), key = outer, node.children[1].value
    if isinstance(container, list) and _is_number(key) and key in range(len(container)):
        return (*path, int(key)), container[int(key)]
    return (*path, key), container.get(key) if isinstance(container, dict) else None


def _moved_numbers(value: Any, path: Path) -> Iterator[_MovedParam]:
    if _is_number(value):
        yield from (_MovedParam(path, moved) for moved in _neighbours(Decimal(value)))
    elif isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _moved_numbers(child, (*path, step))


def _is_number(value: Any) -> bool:
    return type(value) in (int, Decimal)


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
