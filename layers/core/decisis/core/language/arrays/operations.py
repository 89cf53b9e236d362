"""An operation on columns of which at least one is an array."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from decisis.core.language.arrays import gaps
from decisis.core.language.arrays.columns import Categorical, Unproved, Vector
from decisis.core.language.arrays.kernels import KERNELS, OF_QUOTIENTS, Kernel, extreme
from decisis.core.language.arrays.packing import aligned, as_vector
from decisis.core.language.overloads import Operation
from decisis.core.language.values import ORDERED
from decisis.core.language.vectors import GAPS, Column, Constant

_EXTREMES = {"min": np.minimum, "max": np.maximum}


def by_category(operation: Operation, arguments: Sequence[Column], *, priced: bool = False) -> Column:
    """Where only one argument differs between lanes, and has few values."""
    varying = [column for column in arguments if not isinstance(column, Constant)]
    if len(varying) != 1 or not isinstance(column := varying[0], Categorical):
        raise Unproved
    count = len(column.categories.values)
    few = [
        Constant(each.value, count) if isinstance(each, Constant) else column.categories for each in arguments
    ]
    return Categorical(column.codes, operation.over(few, priced=priced))


def by_kernel(name: str, operation: Operation, arguments: Sequence[Column]) -> Column:
    if not any(isinstance(column, Vector | Categorical) for column in arguments):
        raise Unproved
    if name in ("== null", "!= null"):
        return _null_test(arguments[0], wanted=name == "== null")
    kinds = [column.kinds - GAPS for column in arguments]
    if any(len(each) != 1 or str in each for each in kinds):
        raise Unproved
    signature = tuple(kind for each in kinds for kind in each)
    function = operation.overloads.get(signature)
    kernel: Kernel | None = function and KERNELS.get(function)
    if name in _EXTREMES and len(signature) > 1 and len(set(signature)) == 1 and signature[0] in ORDERED:
        kernel = partial(extreme, _EXTREMES[name])
    if kernel is None:
        raise Unproved
    vectors = list(map(as_vector, arguments))
    if function not in OF_QUOTIENTS and any(vector.divisor for vector in vectors):
        raise Unproved
    result = kernel(*vectors)
    return result.with_mask(gaps.first(gaps.of_result(vector.mask for vector in vectors), result.mask))


def among(column: Column, items: Column) -> Column:
    """`in`, for a list of one kind that all lanes share."""
    if not isinstance(column, Vector) or column.divisor or items.kinds != {column.kind}:
        raise Unproved
    vector, wanted = aligned([column, as_vector(items)])
    return Vector(bool, np.isin(vector.data, wanted.data), mask=gaps.of_result([column.mask]))


def presence(mask: gaps.Array) -> Column:
    """`has`, from the mask of the field."""
    blank = (mask == gaps.NULL) | (mask == gaps.CODES["missing_field"])
    return Vector(bool, mask == 0, mask=mask * ~blank)


def _null_test(column: Column, *, wanted: bool) -> Column:
    if not isinstance(column, Vector):
        raise Unproved
    mask = np.zeros(len(column.data), np.uint8) if column.mask is None else column.mask
    return Vector(bool, (mask == gaps.NULL) == wanted, mask=mask * (mask > gaps.NULL))
