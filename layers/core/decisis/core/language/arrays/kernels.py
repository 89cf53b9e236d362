"""The language's functions on whole vectors, each under the function of single values that defines it.

A kernel first proves that no lane can overflow. It leaves its arguments' gaps to its caller.
"""

import operator
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial

import numpy as np

from decisis.core.language import numbers, times
from decisis.core.language.arrays import gaps
from decisis.core.language.arrays.columns import EPOCH, LARGEST, Unproved, Vector
from decisis.core.language.arrays.packing import MOST_PLACES, aligned, as_vector
from decisis.core.language.numbers import EXACT
from decisis.core.language.overloads import Function
from decisis.core.language.vectors import Constant

Kernel = Callable[..., Vector]

_DAY = timedelta(days=1) // timedelta.resolution
_FIRST_TIME, _LAST_TIME = (
    (moment.replace(tzinfo=UTC) - EPOCH) // timedelta.resolution
    for moment in (datetime.min, datetime.max)  # noqa: DTZ901
)


def _compare(compare: Function, left: Vector, right: Vector) -> Vector:
    """`a / b < c` is `a < c * b`. Rounding to 34 digits cannot close a difference in the first 19."""
    if left.divisor and right.divisor:
        raise Unproved
    if left.divisor:
        right = _multiply(right, left.divisor)
    elif right.divisor:
        left = _multiply(left, right.divisor)
    left, right = aligned([left, right])
    return Vector(bool, compare(left.data, right.data))


def _add(combine: Function, left: Vector, right: Vector) -> Vector:
    left, right = aligned([left, right])
    if left.bound + right.bound > LARGEST:
        raise Unproved
    data = combine(left.data, right.data)
    if left.kind is right.kind:
        return Vector(timedelta if left.kind is datetime else left.kind, data, left.scale)
    if data.min() < _FIRST_TIME or data.max() > _LAST_TIME:
        raise Unproved
    return Vector(datetime, data)


def _multiply(left: Vector, right: Vector) -> Vector:
    if left.bound * right.bound > LARGEST or left.scale + right.scale > MOST_PLACES:
        raise Unproved
    return Vector(Decimal, left.data * right.data, left.scale + right.scale)


def _divide(dividend: Vector, divisor: Vector) -> Vector:
    data = divisor.data
    if data[0] and 10**9 % int(data[0]) == 0 and (data == data[0]).all():
        # One divisor, such as 100, whose reciprocal is exact.
        reciprocal = EXACT.divide(10**divisor.scale, int(data[0]))
        return _multiply(dividend, as_vector(Constant(reciprocal, len(data))))
    if max(dividend.bound, divisor.bound) > LARGEST:
        raise Unproved
    positive = Vector(Decimal, np.maximum(np.abs(data), 1), divisor.scale)
    by_zero = gaps.where(data == 0, "division_by_zero")
    return Vector(Decimal, dividend.data * np.sign(data), dividend.scale, by_zero, positive)


def _remainder(dividend: Vector, divisor: Vector) -> Vector:
    dividend, divisor = aligned([dividend, divisor])
    if dividend.bound > LARGEST:
        raise Unproved
    zero = divisor.data == 0
    data = np.fmod(dividend.data, divisor.data + zero)
    return Vector(Decimal, data, dividend.scale, gaps.where(zero, "division_by_zero"))


def _signed(change: Function, vector: Vector) -> Vector:
    if vector.bound > LARGEST:
        raise Unproved
    return Vector(vector.kind, change(vector.data), vector.scale)


def _round(number: Vector, places: Vector | None = None) -> Vector:
    """A quotient is rounded only once here. As in `_compare`, its 34 digits cannot make or break a tie."""
    count = 0 if places is None else int(places.data[0])
    if places and (places.scale or places.divisor or not 0 <= count <= 18 or (places.data != count).any()):
        raise Unproved
    unit = Vector(Decimal, np.ones_like(number.data), count)
    number, step = aligned([number, _multiply(unit, number.divisor) if number.divisor else unit])
    if 2 * (number.bound + step.bound) > LARGEST:
        raise Unproved
    steps = (2 * np.abs(number.data) + step.data) // (2 * step.data)
    return Vector(Decimal, steps * np.sign(number.data), count)


def _truncate(number: Vector) -> Vector:
    if max(number.bound, 10**number.scale) > LARGEST:
        raise Unproved
    return Vector(Decimal, np.abs(number.data) // 10**number.scale * np.sign(number.data))


def extreme(pick: np.ufunc, *vectors: Vector) -> Vector:
    first, *_ = vectors = tuple(aligned(vectors))
    return Vector(first.kind, pick.reduce([vector.data for vector in vectors]), first.scale)


_COMPARISONS = (operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne)

OF_QUOTIENTS: dict[Function, Kernel] = {
    **{compare: partial(_compare, compare) for compare in _COMPARISONS},
    numbers.rounded: _round,
}
KERNELS: dict[Function, Kernel] = {
    **OF_QUOTIENTS,
    EXACT.add: partial(_add, operator.add),
    operator.add: partial(_add, operator.add),
    EXACT.subtract: partial(_add, operator.sub),
    operator.sub: partial(_add, operator.sub),
    EXACT.multiply: _multiply,
    numbers.divide: _divide,
    numbers.remainder: _remainder,
    EXACT.minus: partial(_signed, operator.neg),
    operator.neg: partial(_signed, operator.neg),
    EXACT.abs: partial(_signed, abs),
    abs: partial(_signed, abs),
    int: _truncate,
    operator.not_: lambda truth: Vector(bool, ~truth.data),
    times.midnight: lambda moment: Vector(datetime, moment.data // _DAY * _DAY),
}
