"""Lists, maps, rows and lookups: building, reading, searching and folding them."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from decimal import Decimal
from functools import reduce
from types import NoneType
from typing import Any

from decisis.core.language.lookup import Lookup
from decisis.core.language.numbers import EXACT, Numeric, whole
from decisis.core.language.overloads import Operation, bulk, refusal
from decisis.core.language.values import (
    INVALID,
    MISMATCH,
    MISSING,
    NULL,
    ORDERED,
    SCALARS,
    Row,
    identity,
    is_missing,
    kind_of,
    kinds_of,
)
from decisis.core.unknown import Unknown

Truth = bool | Unknown


def settle_truths(truths: Iterable[Truth], decisive: bool) -> Truth:
    """`decisive` if any is, else the first unknown, else the opposite."""
    result: Truth = not decisive
    for truth in truths:
        if truth is decisive:
            return decisive
        if type(result) is bool:
            result = truth
    return result


def equal(left: Any, right: Any) -> Truth:
    left, right = (side.opened() if type(side) is Row else side for side in (left, right))
    for side in (left, right):
        if type(side) is Unknown:
            return side
    kind = kind_of(left)
    if kind is not kind_of(right) or kind not in (*SCALARS, list, dict):
        return refusal(left, right)
    if kind is list:
        return len(left) == len(right) and settle_truths(map(equal, left, right), False)
    if kind is dict:
        same_keys = (
            len(left) == len(right) and left.keys() == right.keys() and kinds_of(left) == kinds_of(right)
        )
        return same_keys and settle_truths((equal(left[key], right[key]) for key in sorted(left)), False)
    return bool(left == right)


def differs(left: Any, right: Any) -> Truth:
    same = equal(left, right)
    return same if isinstance(same, Unknown) else not same


def _from_map(entries: dict[Any, Any], key: Any) -> Any:
    # All keys of a map are of one kind.
    if entries and kind_of(next(iter(entries))) is not kind_of(key):
        return MISMATCH
    return entries.get(key, MISSING)


def _from_list(items: list[Any], position: Numeric) -> Any:
    return items[whole(position)] if 0 <= position < len(items) else MISSING


SELECT = Operation(
    {
        (Row, str): lambda row, name: row.sheet.cells(name)[row.position],
        (list, Decimal): _from_list,
        **{(dict, kind): _from_map for kind in SCALARS},
        **{(Lookup, kind): Lookup.get for kind in SCALARS},
    },
    cost=None,
)


def _has(container: Any, key: Any) -> Truth:
    if type(container) is Lookup:
        return contained(key, container)
    return is_present(SELECT(container, key))


def is_present(value: Any) -> Truth:
    if type(value) is Unknown:
        return False if is_missing(value) else value
    return value is not None


def contained(value: Any, container: Any) -> Truth:
    if value is None:
        return NULL
    if type(container) is list:
        return settle_truths((equal(value, item) for item in container), True)
    if type(container) is Lookup:
        return container.holds(value)
    found = SELECT(container, value)
    return found if found is MISMATCH or found is NULL else not is_missing(found)


HAS = Operation({}, _has, cost=None)


def set_search(items: list[Any]) -> Operation | None:
    """`in` for many values, where the list is of one kind."""
    kinds = kinds_of(items)
    if len(kinds) == 1 and kinds.issubset(SCALARS):
        return Operation({tuple(kinds): frozenset(items).__contains__}, cost=None)
    return None


def search_cost(value: Any, container: Any) -> int:
    return bulk(value, container) if type(container) is list else 0


def count_items(container: Any) -> int | Unknown:
    """How many items a macro would go through."""
    count: int | Unknown = MISMATCH if type(container) is str else SIZE(container)
    return count


def items_of(container: Any) -> list[Any]:
    """What a macro goes through. A map gives its keys in order, since its own order is not hashed."""
    if isinstance(container, list):
        return container
    if isinstance(container, Lookup):
        return container.keys()
    return sorted(container.opened() if type(container) is Row else container)


def _map_of(*parts: Any) -> dict[Any, Any] | Unknown:
    keys = parts[::2]
    kinds = kinds_of(keys)
    if len(kinds) > 1 or not kinds.issubset(SCALARS):
        return refusal(*keys)
    entries = dict(zip(keys, parts[1::2], strict=True))
    return entries if len(entries) == len(keys) else INVALID


def _sum(items: list[Any]) -> Any:
    kinds = kinds_of(items)
    if kinds == {timedelta}:
        return sum(items, timedelta())
    return reduce(EXACT.add, items, Decimal(0)) if kinds <= {Decimal} else refusal(*items)


def _extreme(pick: Callable[[Iterable[Any]], Any]) -> Operation:
    def among(*items: Any) -> Any:
        kinds = kinds_of(items)
        if not items:
            return MISSING
        return pick(items) if len(kinds) == 1 and kinds.issubset(ORDERED) else refusal(*items)

    def of_several(*items: Any) -> Any:
        return among(*items) if len(items) > 1 else refusal(*items)

    return Operation({(list,): lambda items: among(*items)}, of_several, arities=range(2, 100))


def _distinct(items: list[Any]) -> list[Any] | Unknown:
    kinds = kinds_of(items)
    if len(kinds) > 1 or NoneType in kinds:
        return refusal(*items)
    firsts: dict[Any, Any] = {}
    for item in items:
        firsts.setdefault(identity(item), item)
    return list(firsts.values())


SIZE = Operation(
    {
        (str,): len,
        (list,): len,
        (dict,): len,
        (Row,): lambda row: len(row.opened()),
        (Lookup,): Lookup.size,
    },
    cost=None,
)

CONTAINER_FUNCTIONS = {
    "[]": Operation({}, lambda *items: list(items)),
    "{}": Operation({}, _map_of),
    "size": SIZE,
    "sum": Operation({(list,): _sum}),
    "min": _extreme(min),
    "max": _extreme(max),
    "distinct": Operation({(list,): _distinct}),
}
