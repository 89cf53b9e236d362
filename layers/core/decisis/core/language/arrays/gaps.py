"""Nulls and unknowns as a mask beside the data: 0 for a value, 1 for null, and a code for each reason.

An unknown's `field` is not kept. Only explanations show it, and they are never traced on arrays.
"""

from collections.abc import Iterable
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from decisis.core.unknown import Reason, Unknown

Array = NDArray[Any]
Mask = Array | None
"""None where every lane has a value."""

NULL = 1
CODES: dict[Reason, int] = {reason: code for code, reason in enumerate(get_args(Reason), NULL + 1)}
VALUES: list[Any] = [None, None, *map(Unknown, CODES)]
"""By code."""


def code_of(gap: Unknown | None) -> int:
    return NULL if gap is None else CODES[gap.reason]


def where(lanes: Array, reason: Reason) -> Mask:
    return lanes * np.uint8(CODES[reason]) if lanes.any() else None


def of_result(arguments: Iterable[Mask]) -> Mask:
    """As in a single call: the first unknown argument, or else `null_value` if one is null."""
    masks = [mask for mask in arguments if mask is not None]
    if not masks:
        return None
    result = masks.pop()
    for mask in reversed(masks):
        result = np.where(mask > NULL, mask, np.maximum(mask, result))
    return np.where(result == NULL, np.uint8(CODES["null_value"]), result)


def first(mask: Mask, otherwise: Mask) -> Mask:
    if mask is None or otherwise is None:
        return otherwise if mask is None else mask
    return np.where(mask, mask, otherwise)


def taken(mask: Mask, lanes: Array) -> Mask:
    return None if mask is None else mask.take(lanes)


def put_into(values: list[Any], mask: Mask) -> list[Any]:
    if mask is not None:
        lanes = np.flatnonzero(mask)
        for lane, code in zip(lanes.tolist(), mask[lanes].tolist(), strict=True):
            values[lane] = VALUES[code]
    return values


def kinds(kind: type, mask: Mask) -> frozenset[type]:
    """Exactly those that occur, as prices depend on them."""
    if mask is None:
        return frozenset([kind])
    present = {kind: not mask.all(), type(None): (mask == NULL).any(), Unknown: (mask > NULL).any()}
    return frozenset(each for each, occurs in present.items() if occurs)
