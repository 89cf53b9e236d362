"""A list in each lane, such as a subject's rows, held as one column of all their items."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from decisis.core.language.arrays import gaps
from decisis.core.language.arrays.columns import LARGEST, Unproved, Vector, as_lanes, indices
from decisis.core.language.arrays.gaps import Array, Mask
from decisis.core.language.arrays.packing import as_vector, mask_of
from decisis.core.language.vectors import Column, gather


class Lists(Column):
    """A lane that is unknown has no items."""

    def __init__(self, items: Column, lengths: Array, mask: Mask = None) -> None:
        self._items = items
        self.lengths = lengths
        self.mask = mask

    @cached_property
    def items(self) -> Column:
        return self._items

    @cached_property
    def offsets(self) -> Array:
        """Where each list starts, and where the last one ends."""
        return np.concatenate([[0], self.lengths.cumsum()])

    @cached_property
    def owners(self) -> Array:
        """The lane of each item."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    @cached_property
    def values(self) -> list[Any]:
        items = self.items.values
        return gaps.put_into([items[start:end] for start, end in pairwise(self.offsets.tolist())], self.mask)

    @cached_property
    def kinds(self) -> frozenset[type]:
        return gaps.kinds(list, self.mask)

    def take(self, lanes: Sequence[int]) -> Column:
        return _Picked(self, indices(lanes))

    def totals(self, data: Array) -> Array:
        """A running total may wrap around. The difference of two is still right if it fits."""
        running = np.concatenate([[0], data.cumsum()]).take(self.offsets)
        totals: Array = running[1:] - running[:-1]
        return totals

    def first_unknowns(self, mask: Mask) -> Mask:
        """For each list, from the mask of a column of its items."""
        if mask is None:
            return None
        unknown = np.flatnonzero(mask > gaps.NULL)
        lanes, firsts = np.unique(self.owners.take(unknown), return_index=True)
        found = np.zeros(len(self.lengths), np.uint8)
        found[lanes] = mask.take(unknown.take(firsts))
        return found

    def keeping(self, items: Column, kept: Array | None, unknowns: Mask) -> "Lists":
        """Lists of those `items` that are `kept`, or of all, but for the lanes that are now unknown."""
        if unknowns is not None:
            known = unknowns.take(self.owners) == 0
            kept = known if kept is None else kept & known
        if kept is None:
            return Lists(items, self.lengths, self.mask)
        picked = items.take(as_lanes(np.flatnonzero(kept)))
        return Lists(picked, self.totals(kept), gaps.first(self.mask, unknowns))


class _Picked(Lists):
    """Some lanes of other lists. A lane may be picked many times, so items are copied only on demand."""

    def __init__(self, source: Lists, picks: Array) -> None:
        self._source = source
        self._picks = picks
        self.lengths = source.lengths.take(picks)
        self.mask = gaps.taken(source.mask, picks)

    @cached_property
    def items(self) -> Column:
        shifts = self._source.offsets.take(self._picks) - self.offsets[:-1]
        return self._source.items.take(as_lanes(np.arange(self.offsets[-1]) + shifts.repeat(self.lengths)))

    @cached_property
    def values(self) -> list[Any]:
        return gather(self._source.values, self._picks.tolist())


def folded(macro: str, lists: Lists, body: Column) -> Column:
    """The macro's result, from its body's value for each item."""
    if macro == "map":
        return lists.keeping(body, None, lists.first_unknowns(mask_of(body)))
    truths = as_vector(body)
    unknowns = lists.first_unknowns(truths.mask)
    telling = ~truths.data if macro == "all" else truths.data
    if truths.mask is not None:
        telling = telling & (truths.mask == 0)
    if macro == "filter":
        return lists.keeping(lists.items, telling, unknowns)
    counts = lists.totals(telling)
    if macro != "exists_one" and unknowns is not None:
        unknowns = unknowns * (counts == 0)
    data = counts == 1 if macro == "exists_one" else (counts == 0) == (macro == "all")
    return Vector(bool, data, mask=gaps.first(lists.mask, unknowns))


def _sum(lists: Lists, items: Vector) -> Vector:
    if items.kind is not Decimal or items.bound * int(lists.lengths.max()) > LARGEST:
        raise Unproved
    return Vector(Decimal, lists.totals(items.data), items.scale)


def _extreme(pick: np.ufunc) -> Callable[[Lists, Vector], Vector]:
    def of_lists(lists: Lists, items: Vector) -> Vector:
        if items.kind is bool:
            raise Unproved
        data, filled = np.zeros(len(lists.lengths), np.int64), lists.lengths > 0
        data[filled] = pick.reduceat(items.data, lists.offsets[:-1][filled])
        return Vector(items.kind, data, items.scale, gaps.where(~filled, "missing_field"))

    return of_lists


AGGREGATES = {"sum": _sum, "min": _extreme(np.minimum), "max": _extreme(np.maximum)}


def aggregated(name: str, lists: Lists) -> Vector:
    items = as_vector(lists.items)
    if items.divisor or not len(items.data):
        raise Unproved
    result = AGGREGATES[name](lists, items)
    nulls = None if items.mask is None else gaps.where(lists.totals(items.mask > 0) > 0, "null_value")
    return result.with_mask(gaps.first(lists.mask, gaps.first(nulls, result.mask)))
