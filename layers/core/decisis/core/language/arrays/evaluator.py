"""The evaluator, with each piece of work done on arrays where that is proved to change nothing.

It visits the same terms in the same lanes as the plain one, and so counts the same steps.
"""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import repeat

import numpy as np

from decisis.core.language import macros
from decisis.core.language.arrays import gaps
from decisis.core.language.arrays.columns import Categorical, Unproved, Vector, as_lanes, indices
from decisis.core.language.arrays.gaps import Array
from decisis.core.language.arrays.lists import AGGREGATES, Lists, aggregated, folded
from decisis.core.language.arrays.operations import among, by_category, by_kernel, presence
from decisis.core.language.arrays.packing import as_vector, mask_of, merged
from decisis.core.language.evaluator import Evaluator
from decisis.core.language.lanes import Lanes
from decisis.core.language.overloads import SUBJECT_STEPS, Operation
from decisis.core.language.syntax import Node
from decisis.core.language.vectors import Column, Constant


class ArrayEvaluator(Evaluator):
    def _apply(
        self, name: str, operation: Operation, arguments: list[Column], *, priced: bool = False
    ) -> Column:
        with suppress(Unproved):
            return by_category(operation, arguments, priced=priced)
        with suppress(Unproved):
            return by_kernel(name, operation, arguments)
        return super()._apply(name, operation, arguments, priced=priced)

    def _search(self, search: Operation, values: Column, items: Constant) -> Column:
        with suppress(Unproved):
            return by_category(search, [values])
        with suppress(Unproved):
            return among(values, Column(items.value))
        return super()._search(search, values, items)

    def _field(self, containers: Column, keys: Column) -> Column | None:
        if not isinstance(containers, Categorical):
            return super()._field(containers, keys)
        cells = super()._field(containers.categories, keys)
        return cells and Categorical(containers.codes, cells)

    def _presence(self, cells: Column, size: int) -> Column:
        mask = mask_of(cells)
        return Vector(bool, np.ones(size, bool)) if mask is None else presence(mask)

    def _operate(self, node: Node, arguments: list[Column], lanes: Lanes) -> Column:
        if len(arguments) == 1 and isinstance(lists := arguments[0], Lists):
            if node.value == "size":
                return Vector(Decimal, lists.lengths, mask=lists.mask)
            if node.value in AGGREGATES and _one_for_each_subject(lanes):
                with suppress(Unproved):
                    result = aggregated(node.value, lists)
                    _charge(lanes, lists.lengths)
                    return result
        return super()._operate(node, arguments, lanes)

    def _connect(self, node: Node, lanes: Lanes) -> Column:
        decisive = node.kind == "or"
        settled, mask = np.zeros(lanes.size, bool), np.zeros(lanes.size, np.uint8)
        for term in node.children:
            picks = np.flatnonzero(~settled)
            if not len(picks):
                break
            truths = _truths(self._evaluate(term, _narrowed(lanes, picks)))
            settled[picks] = _are(truths, decisive)
            if truths.mask is not None:
                earlier = mask.take(picks)
                mask[picks] = np.where(earlier, earlier, truths.mask)
        mask *= ~settled
        return Vector(bool, settled == decisive, mask=mask if mask.any() else None)

    def _choose(self, node: Node, lanes: Lanes) -> Column:
        test, *branches = node.children
        tests = _truths(self._evaluate(test, lanes))
        parts: list[tuple[Array, Column]] = []
        for branch, wanted in zip(branches, (True, False), strict=True):
            picks = np.flatnonzero(_are(tests, wanted))
            parts.append((picks, self._evaluate(branch, _narrowed(lanes, picks))))
        if tests.mask is not None:
            picks = np.flatnonzero(tests.mask)
            parts.append((picks, tests.take(as_lanes(picks)).categorical()))
        return merged(lanes.size, parts)

    def _loop(self, node: Node, lists: Column, lanes: Lanes) -> Column:
        if not (isinstance(lists, Lists) and _one_for_each_subject(lanes) and lists.lengths.any()):
            return super()._loop(node, lists, lanes)
        try:
            _charge(lanes, lists.lengths * macros.steps_an_item(node))
        except Unproved:
            return super()._loop(node, lists, lanes)
        parts = [(span, self._body(node, lists, span, lanes)) for span in _batches(lists.offsets)]
        body = parts[0][1] if len(parts) == 1 else merged(len(lists.owners), parts)
        return folded(node.value, lists, body)

    def _body(self, node: Node, lists: Lists, span: Array, lanes: Lanes) -> Column:
        items = lists.items if len(span) == len(lists.owners) else lists.items.take(as_lanes(span))
        picks = lists.owners.take(span)
        # The plain evaluator's items are never a `Constant`, and some prices depend on that.
        items = Column(items.values) if isinstance(items, Constant) else items
        inner = _with_subjects(lanes.spread(as_lanes(picks), node.variable, items), lanes, picks)
        values = self._evaluate(node.children[1], inner)
        return macros.kept(values, inner) if node.value == "map" else _truths(values)


def _truths(column: Column) -> Vector:
    """As `macros.truths`."""
    if isinstance(column, Categorical):
        return _truths(column.categories).take(as_lanes(column.codes))
    if isinstance(column, Vector) and column.kind is bool:
        return column.with_mask(gaps.of_result([column.mask]))
    return as_vector(macros.truths(column))


def _are(truths: Vector, wanted: bool) -> Array:
    found = truths.data if wanted else ~truths.data
    return found if truths.mask is None else found & (truths.mask == 0)


def _narrowed(lanes: Lanes, picks: Array) -> Lanes:
    return (
        lanes if len(picks) == lanes.size else _with_subjects(lanes.narrowed(as_lanes(picks)), lanes, picks)
    )


def _with_subjects(inner: Lanes, outer: Lanes, picks: Array) -> Lanes:
    if outer.parent:
        inner.subjects = as_lanes(indices(outer.subjects).take(picks))
    return inner


def _one_for_each_subject(lanes: Lanes) -> bool:
    return lanes.parent is None or bool((np.diff(indices(lanes.subjects)) > 0).all())


def _charge(lanes: Lanes, prices: Array) -> None:
    """As `Lanes.charge`, or not at all if a subject would pass its budget."""
    spent, totals = lanes.notes.spent, prices
    if spent:
        totals = prices + np.fromiter(map(spent.get, lanes.subjects, repeat(0)), np.int64, lanes.size)
    if totals.max() > SUBJECT_STEPS:
        raise Unproved
    lanes.meter.spend(int(prices.sum()))
    spent.update(zip(lanes.subjects, totals.tolist(), strict=True))


def _batches(offsets: Array) -> Iterator[Array]:
    """The items that `macros` would evaluate together."""
    start, total = 0, int(offsets[-1])
    while start < total:
        end = int(offsets[offsets.searchsorted(min(start + macros.MOST_LANES, total))])
        yield np.arange(start, end)
        start = end
