"""Columns of numbers, booleans and times as 64-bit integers, and columns of a few repeated values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import compress, repeat
from typing import Any

import numpy as np

from decisis.core.language.arrays import gaps
from decisis.core.language.arrays.gaps import Array, Mask
from decisis.core.language.numbers import EXACT, quotient
from decisis.core.language.vectors import Column

LARGEST = 2**63 - 1
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Unproved(Exception):
    """Arrays might not give the exact answer here, so the lists must."""


def indices(lanes: Sequence[int]) -> Array:
    """Lanes travel as memory views, which plain code reads as sequences and NumPy takes without a copy."""
    if isinstance(lanes, range):
        return np.arange(lanes.start, lanes.stop)
    return np.asarray(lanes, dtype=np.int64)


def as_lanes(positions: Array) -> Sequence[int]:
    return positions.data


class Vector(Column):
    """A number is `data / 10**scale`, a duration is in microseconds, and a time is the duration since 1970.

    A quotient, which may need 34 digits, keeps its `divisor` apart. That is positive in every lane.
    A lane with a gap holds some number, too.
    """

    def __init__(
        self, kind: type, data: Array, scale: int = 0, mask: Mask = None, divisor: "Vector | None" = None
    ) -> None:
        self.kind = kind
        self.data = data
        self.scale = scale
        self.mask = mask
        self.divisor = divisor

    @cached_property
    def values(self) -> list[Any]:
        values: Iterable[Any] = self.data.tolist()
        if self.scale:
            values = map(EXACT.multiply, values, repeat(Decimal(f"1e-{self.scale}")))
        if self.divisor:
            values = map(quotient, values, self.divisor.values)
        if self.kind in (timedelta, datetime):
            values = map(timedelta.resolution.__mul__, values)
        if self.kind is datetime:
            values = map(EPOCH.__add__, values)
        return gaps.put_into(list(values), self.mask)

    @cached_property
    def kinds(self) -> frozenset[type]:
        return gaps.kinds(self.kind, self.mask)

    @cached_property
    def bound(self) -> int:
        """No lane's data is further from zero. At least 1, so that it also bounds a factor."""
        return max(int(self.data.max(initial=1)), -int(self.data.min(initial=0)))

    def take(self, lanes: Sequence[int]) -> "Vector":
        picks = indices(lanes)
        divisor = self.divisor and self.divisor.take(lanes)
        return Vector(self.kind, self.data.take(picks), self.scale, gaps.taken(self.mask, picks), divisor)

    def with_mask(self, mask: Mask) -> "Vector":
        return Vector(self.kind, self.data, self.scale, mask, self.divisor)

    def as_bytes(self, codes: Mapping[int, int], default: int) -> bytes:
        if self.kind is bool:
            return self.categorical().as_bytes(codes, default)
        return super().as_bytes(codes, default)

    def categorical(self) -> "Categorical":
        if self.kind is not bool:
            raise Unproved
        codes = self.data.view(np.uint8)
        if self.mask is not None:
            codes = np.where(self.mask, self.mask + 1, codes)
        return Categorical.of_some(codes, [False, True, *gaps.VALUES[1:]])


class Categorical(Column):
    """Each lane's value by its place among the `categories`, every one of which occurs.

    Any operation is done once for each category, by its plain definition.
    """

    def __init__(self, codes: Array, categories: Column) -> None:
        self.codes = codes
        self.categories = categories

    @classmethod
    def of_some(cls, codes: Array, candidates: list[Any]) -> "Categorical":
        occurs = np.bincount(codes, minlength=len(candidates)) > 0
        if not occurs.all():
            codes = (occurs.cumsum() - 1).take(codes)
        return cls(codes, Column(list(compress(candidates, occurs.tolist()))))

    @cached_property
    def values(self) -> list[Any]:
        categories = self.categories.values
        values: list[Any] = np.fromiter(categories, object, len(categories)).take(self.codes).tolist()
        return values

    @cached_property
    def kinds(self) -> frozenset[type]:
        return self.categories.kinds

    @cached_property
    def has_long_text(self) -> bool:
        return self.categories.has_long_text

    def take(self, lanes: Sequence[int]) -> Column:
        return Categorical.of_some(self.codes.take(indices(lanes)), self.categories.values)

    def converted(self, function: Callable[[Any], Any]) -> Column:
        return Categorical(self.codes, self.categories.converted(function))

    def counted(self) -> Iterable[tuple[Any, int]]:
        return zip(self.categories.values, np.bincount(self.codes).tolist(), strict=True)

    def as_bytes(self, codes: Mapping[int, int], default: int) -> bytes:
        return np.frombuffer(self.categories.as_bytes(codes, default), np.uint8).take(self.codes).tobytes()
