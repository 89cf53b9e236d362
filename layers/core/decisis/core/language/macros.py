"""`all`, `exists`, `exists_one`, `map` and `filter`: the body runs once, over the items of all lanes."""

from collections.abc import Callable, Iterator
from itertools import chain, compress, repeat
from typing import Any

from decisis.core.language.containers import count_items, items_of
from decisis.core.language.lanes import Lanes
from decisis.core.language.overloads import bulk, refusal
from decisis.core.language.prices import OPENING
from decisis.core.language.syntax import Node
from decisis.core.language.trail import Trail
from decisis.core.language.values import TOO_COSTLY, Row
from decisis.core.language.vectors import Column, scatter
from decisis.core.unknown import Unknown

MOST_LANES = 50_000
"""Items that are evaluated together, which bounds the memory of a join."""
_KEEPING_STEPS = 10
"""What `map` pays for each value that it keeps."""

Evaluate = Callable[[Node, Lanes], Column]


def truth(value: Any) -> Any:
    """Anything but a boolean is unknown."""
    return value if type(value) in (bool, Unknown) else refusal(value)


def truths(column: Column) -> Column:
    return column if column.kinds <= {bool, Unknown} else column.converted(truth)


def steps_an_item(node: Node) -> int:
    return node.children[1].size + (_KEEPING_STEPS if node.value == "map" else 1)


def run_macro(node: Node, containers: Column, lanes: Lanes, evaluate: Evaluate) -> Column:
    if lanes.meter.counts_all_work and Row in containers.kinds:
        [containers] = lanes.pay(OPENING, [containers])
    # Each lane's count of items at first. The items themselves are fetched once they are paid for.
    results: list[Any] = list(map(len if containers.kinds == {list} else count_items, containers.values))
    steps = steps_an_item(node)
    prices = [steps * count if type(count) is int else 0 for count in results]
    scatter(results, lanes.charge(prices.__getitem__, measured=False), repeat(TOO_COSTLY))
    for batch in _batches(results.copy()):
        lists = [items_of(containers.values[lane]) for lane in batch]
        picks = list(chain.from_iterable(map(repeat, batch, map(len, lists))))
        inner = lanes.spread(picks, node.variable, Column(list(chain.from_iterable(lists))))
        values, start = evaluate(node.children[1], inner), 0
        values = kept(values, inner) if node.value == "map" else truths(values)
        fold = FOLDS[node.value]
        for lane, items in zip(batch, lists, strict=True):
            end = start + len(items)
            own = values.values[start:end]
            results[lane] = fold(items, own, first_unknown(own) if Unknown in values.kinds else None)
            if lanes.trails is not None and inner.trails is not None:
                _keep_telling(lanes.trails[lane], node.value, results[lane], own, inner.trails[start:end])
            start = end
    return Column(results)


def kept(values: Column, inner: Lanes) -> Column:
    """Pay for what `map` keeps."""
    if values.bulky:
        # Values may share their parts, so a short program could otherwise build one of any size.
        inner.charge(lambda lane: bulk(values.at(lane)), measured=True)
    return values


def _batches(counts: list[Any]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for lane, count in enumerate(counts):
        if type(count) is int:
            batch.append(lane)
            size += count
            if size >= MOST_LANES:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def first_unknown(values: list[Any]) -> Unknown | None:
    return next((value for value in values if type(value) is Unknown), None)


FOLDS: dict[str, Callable[[list[Any], list[Any], Unknown | None], Any]] = {
    "all": lambda _, values, unknown: False not in values and (unknown or True),
    "exists": lambda _, values, unknown: True in values or unknown or False,
    "exists_one": lambda _, values, unknown: unknown or values.count(True) == 1,
    "filter": lambda items, values, unknown: unknown or list(compress(items, values)),
    "map": lambda _, values, unknown: unknown or values,
}


def _keep_telling(trail: Trail, macro: str, result: Any, values: list[Any], trails: list[Trail]) -> None:
    """Keep the trails of the items that brought the result about, or of all where none stands out."""
    unknown = type(result) is Unknown
    if unknown:
        telling = [type(value) is Unknown for value in values]
    else:
        telling = [macro == "map" or value is (macro != "all") for value in values]
    for each in list(compress(trails, telling)) or trails:
        trail.absorb(each, terms=unknown or macro not in ("map", "filter"))
