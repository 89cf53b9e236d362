"""A column that knows its distinct cells. They are often few, and most work is done once for each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from operator import itemgetter
from typing import Any


class CodedCells(list[Any]):
    """The cells, which are never changed. Each is the item of `distinct` at its code.

    `distinct` is in order of first appearance. Cells that were written differently may be equal in it.
    """

    def __init__(self, codes: list[int], distinct: Sequence[Any]) -> None:
        super().__init__(_items(distinct, codes))
        self.codes = codes
        self.distinct = list(distinct)


class Coder:
    """For cells that are equal only if they are of one type, which 1 and true are not."""

    def __init__(self, cells: Sequence[Any] = ()) -> None:
        self._places: dict[Any, int] = defaultdict(count().__next__)
        self.codes: list[int] = []
        self.add(cells)

    def add(self, cells: Sequence[Any]) -> None:
        # Comparing is quicker than hashing, and a currency or a country is often the same for long.
        if cells and cells[0] == cells[-1] and cells.count(cells[0]) == len(cells):
            self.codes += [self._places[cells[0]]] * len(cells)
        else:
            self.codes += _items(self._places, cells)

    @property
    def distinct(self) -> list[Any]:
        return list(self._places)


def _items(container: Any, keys: Sequence[Any]) -> Iterable[Any]:
    """`itemgetter` is the quickest, but gives a tuple only for several keys."""
    items: Iterable[Any] = itemgetter(*keys)(container) if len(keys) > 1 else [container[key] for key in keys]
    return items


def samples(cells: list[Any]) -> list[Any]:
    """Each distinct cell at least once, in order of first appearance."""
    return cells.distinct if isinstance(cells, CodedCells) else cells
