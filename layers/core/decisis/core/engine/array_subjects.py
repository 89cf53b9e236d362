"""The names that subjects give their rules, as arrays. Only a large run imports this, and NumPy with it."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property, partial
from itertools import chain

import numpy as np

from decisis.core.engine.subjects import Groups
from decisis.core.engine.typed_reads import ReadSheet
from decisis.core.language.arrays.columns import Unproved, as_lanes
from decisis.core.language.arrays.lists import Lists
from decisis.core.language.arrays.packing import from_floats, integers, packed
from decisis.core.language.arrays.rows import ArrayRows, agreed_field
from decisis.core.language.values import Sheet
from decisis.core.language.vectors import GAPS, Column, Rows


class ArraySubjects:
    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        sheet = groups.sheet
        self._all = ArrayRows(sheet, range(sheet.table.size), cache(partial(_field, sheet)))

    @property
    def columns(self) -> dict[str, Callable[[], Column]]:
        own = {"row": lambda: self._row, "rows": lambda: self._rows}
        return {name: own.get(name, plain) for name, plain in self._groups.columns.items()}

    @cached_property
    def _row(self) -> Column:
        if self._groups.members is None:
            return self._all
        plain, rows = self._groups.columns["row"](), self._rows
        assert isinstance(plain, Rows)
        agreed = cache(lambda name: agreed_field(rows, name) or packed(plain.field(name)))
        return ArrayRows(plain.sheet, plain.positions, agreed)

    @cached_property
    def _rows(self) -> Lists:
        if (members := self._groups.members) is None:
            return Lists(self._all, np.ones(len(self._groups.keys), np.int64))
        lengths = np.fromiter(map(len, members), np.int64)
        if self._groups.in_runs:
            return Lists(self._all, lengths)
        return Lists(self._all.take(as_lanes(integers(list(chain.from_iterable(members))))), lengths)


def _field(sheet: Sheet, name: str) -> Column:
    if not isinstance(sheet, ReadSheet):
        return packed(Column(sheet.cells(name)))
    kinds = sheet.kinds(name)
    if kinds - GAPS == {Decimal} and (floats := sheet.floats(name)):
        with suppress(Unproved):
            return from_floats(Column(floats, kinds))
    return packed(Column(sheet.cells(name), kinds))
