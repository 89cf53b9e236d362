"""From lists of values to arrays. What does not fit exactly raises `Unproved`."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

import msgspec
import numpy as np

from decisis.core import codec
from decisis.core.language.arrays import gaps
from decisis.core.language.arrays.columns import EPOCH, LARGEST, Categorical, Unproved, Vector
from decisis.core.language.arrays.gaps import Array, Mask
from decisis.core.language.numbers import EXACT
from decisis.core.language.vectors import GAPS, Column, Constant
from decisis.core.tabular.coded_cells import CodedCells, Coder

MOST_PLACES = 36
"""Far from where a product would be too small for the language."""
_SAMPLE = 500
_floats = msgspec.json.Decoder(list[float]).decode


def packed(column: Column) -> Column:
    """A table's column in the form that is quickest to work on."""
    cells, kinds = column.values, column.kinds - GAPS
    if isinstance(cells, CodedCells):
        column = Categorical(integers(cells.codes), Column(cells.distinct, column.kinds))
    elif (kinds == {str} or kinds == {datetime}) and _seems_repeated(cells):
        coder = Coder(cells)
        column = Categorical(integers(coder.codes), Column(coder.distinct, column.kinds))
    elif kinds == {bool}:
        column = as_vector(column)
    if kinds == {Decimal}:
        with suppress(Unproved):
            column = as_vector(column)
    column.values = cells
    return column


def _seems_repeated(cells: list[Any]) -> bool:
    sample = cells[:: max(len(cells) // _SAMPLE, 1)]
    return len(set(sample)) < 0.9 * len(sample)


def from_floats(column: Column) -> Vector:
    """Of floats and integers that each stand for a literal of at most 15 digits, and of gaps."""
    floats = np.frombuffer(struct.pack(f"{len(column.values)}d", *column.filled))
    # The first few tell where to start, which spares most passes over them all.
    data, scale = _scaled(floats, _scaled(floats[:_SAMPLE], 0)[1] if len(floats) > _SAMPLE else 0)
    return Vector(Decimal, data.astype(np.int64), scale, mask_of(column))


def _scaled(floats: Array, least: int) -> tuple[Array, int]:
    """Two numbers of at most 15 digits never round to the same float, so a match here is the literal."""
    for scale in range(least, codec.FLOAT_DIGITS + 1):
        data = np.rint(floats * 10**scale)
        if max(data.max(), -data.min()) >= 10**codec.FLOAT_DIGITS:
            break
        if (data / 10**scale == floats).all():
            return data, scale
    raise Unproved


def mask_of(column: Column) -> Mask:
    if isinstance(column, Vector):
        return column.mask
    if column.kinds.isdisjoint(GAPS):
        return None
    if isinstance(column, Categorical):
        return gaps.taken(mask_of(column.categories), column.codes)
    values, mask = column.values, np.zeros(len(column.values), np.uint8)
    mask[column.gaps] = [gaps.code_of(values[lane]) for lane in column.gaps]
    return mask


def as_vector(column: Column) -> Vector:
    if isinstance(column, Vector):
        return column
    if isinstance(column, Constant):
        one = as_vector(Column([column.value]))
        mask = None if one.mask is None else one.mask.repeat(column.size)
        return Vector(one.kind, one.data.repeat(column.size), one.scale, mask)
    if isinstance(column, Categorical):
        return as_vector(column.categories).take(column.codes.data)
    kinds = column.kinds - GAPS
    if not kinds:
        return Vector(bool, np.zeros(len(column.values), bool), mask=mask_of(column))
    if kinds == {bool}:
        return Vector(bool, np.frombuffer(bytes(column.filled), bool), mask=mask_of(column))
    if kinds == {Decimal}:
        return _numbers(column)
    if kinds != {datetime} and kinds != {timedelta}:
        raise Unproved
    spans = [moment - EPOCH for moment in column.filled] if datetime in kinds else column.filled
    microseconds = integers([span // timedelta.resolution for span in spans])
    return Vector(next(iter(kinds)), microseconds, mask=mask_of(column))


def _numbers(column: Column) -> Vector:
    """Decimals are read quickest from their JSON. One at a time, they may have up to 19 digits."""
    filled = column.filled
    if len(filled) > 1 and codec.fits_floats(written := codec.encode(filled)):
        with suppress(Unproved):
            return from_floats(Column(_floats(written))).with_mask(mask_of(column))
    scale = 0
    for number in filled:
        scale = max(scale, -int(EXACT.normalize(number).as_tuple().exponent))
        if scale > MOST_PLACES or Decimal(number).adjusted() + scale > 18:
            raise Unproved
    data = integers([int(EXACT.scaleb(number, scale)) for number in filled])
    return Vector(Decimal, data, scale, mask_of(column))


def integers(numbers: list[int]) -> Array:
    try:
        return np.frombuffer(struct.pack(f"{len(numbers)}q", *numbers), np.int64)
    except struct.error:
        raise Unproved from None


def aligned(vectors: Sequence[Vector]) -> list[Vector]:
    """The same numbers at one scale."""
    scale = max(vector.scale for vector in vectors)
    return [vector if vector.scale == scale else _rescaled(vector, scale) for vector in vectors]


def _rescaled(vector: Vector, scale: int) -> Vector:
    factor = 10 ** (scale - vector.scale)
    if vector.bound * factor > LARGEST:
        raise Unproved
    return Vector(vector.kind, vector.data * factor, scale, vector.mask)


def merged(size: int, parts: Sequence[tuple[Array, Column]]) -> Column:
    """One column of parts, each with the lanes that it fills. Together they fill all."""
    parts = [(lanes, column) for lanes, column in parts if len(lanes)]
    repeated = all(isinstance(column, Constant | Categorical) for _, column in parts)
    for merge in (_merged_categories,) if repeated else (_merged_vectors, _merged_categories):
        with suppress(Unproved):
            return merge(size, parts)
    values = np.empty(size, object)
    for lanes, column in parts:
        values[lanes] = np.fromiter(column.values, object, len(lanes))
    return Column(values.tolist())


def _merged_vectors(size: int, parts: Sequence[tuple[Array, Column]]) -> Column:
    kinds = frozenset().union(*(column.kinds for _, column in parts)) - GAPS
    if len(kinds) != 1:
        raise Unproved
    [kind], vectors = kinds, [as_vector(column) for _, column in parts]
    if any(vector.divisor for vector in vectors):
        raise Unproved
    data, mask = np.zeros(size, bool if kind is bool else np.int64), np.zeros(size, np.uint8)
    filled = [(lanes, each) for (lanes, _), each in zip(parts, vectors, strict=True) if each.kind is kind]
    for (lanes, _), vector in zip(filled, aligned([each for _, each in filled]), strict=True):
        data[lanes] = vector.data
    for (lanes, _), vector in zip(parts, vectors, strict=True):
        if vector.mask is not None:
            mask[lanes] = vector.mask
    return Vector(kind, data, max(each.scale for _, each in filled), mask if mask.any() else None)


def _merged_categories(size: int, parts: Sequence[tuple[Array, Column]]) -> Column:
    codes = np.empty(size, np.int64)
    categories: list[Any] = []
    for lanes, column in parts:
        if isinstance(column, Constant):
            codes[lanes] = len(categories)
            categories.append(column.value)
            continue
        if not (isinstance(column, Categorical) or column.kinds <= GAPS | {bool}):
            raise Unproved
        part = column if isinstance(column, Categorical) else as_vector(column).categorical()
        codes[lanes] = part.codes.astype(np.int64) + len(categories)
        categories += part.categories.values
    return Categorical(codes, Column(categories))
