"""Rows whose fields are arrays."""

from collections.abc import Callable, Sequence

import numpy as np

from decisis.core.language.arrays.columns import Categorical, Vector, as_lanes, indices
from decisis.core.language.arrays.lists import Lists
from decisis.core.language.values import Sheet
from decisis.core.language.vectors import Column, Rows


class ArrayRows(Rows):
    """`whole` gives a field of all the sheet's rows. `positions` is a range only where it has them all."""

    def __init__(self, sheet: Sheet, positions: Sequence[int], whole: Callable[[str], Column]) -> None:
        super().__init__(sheet, positions)
        self._whole_field = whole

    def field(self, name: str) -> Column:
        whole = self._whole_field(name)
        return whole if isinstance(self.positions, range) else whole.take(self.positions)

    def take(self, lanes: Sequence[int]) -> Column:
        picks = indices(lanes)
        positions = picks if isinstance(self.positions, range) else indices(self.positions).take(picks)
        return ArrayRows(self.sheet, as_lanes(positions), self._whole_field)


def agreed_field(rows: Lists, name: str) -> Column | None:
    """Each list's value of the field, if in every list all rows have the same."""
    assert isinstance(rows.items, Rows)
    cells, starts = rows.items.field(name), rows.offsets[:-1]
    if isinstance(cells, Categorical):
        arrays = [cells.codes]
    elif isinstance(cells, Vector):
        arrays = [cells.data] if cells.mask is None else [cells.data, cells.mask]
    else:
        return None
    agree = all(np.array_equal(each.take(starts).repeat(rows.lengths), each) for each in arrays)
    return cells.take(as_lanes(starts)) if agree else None
