"""Subjects that have the same code in each of several columns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from decisis.core.language.arrays.columns import Categorical
from decisis.core.language.vectors import Column

_CODES_A_ROUND = 16


def by_pattern(
    columns: Sequence[bytes], size: int, value_of: Callable[..., Any], exceptions: Mapping[int, Any]
) -> Column:
    """`value_of` is called once for each pattern of codes from 0 to 3. `exceptions` are by subject."""
    patterns, firsts = np.zeros(size, np.int64), np.zeros(1, np.int64)
    for start in range(0, len(columns), _CODES_A_ROUND):
        for codes in columns[start : start + _CODES_A_ROUND]:
            patterns <<= 2
            patterns |= np.frombuffer(codes, np.uint8)
        # Numbering them afresh makes room for more codes.
        distinct, patterns = np.unique(patterns, return_inverse=True)
        firsts = np.empty(len(distinct), np.int64)
        firsts[patterns] = np.arange(size)
    examples = [np.frombuffer(codes, np.uint8).take(firsts).tolist() for codes in columns]
    values = list(map(value_of, *examples)) if columns else [value_of()]
    if not exceptions:
        return Categorical(patterns, Column(values))
    places = {value: len(values) + place for place, value in enumerate(dict.fromkeys(exceptions.values()))}
    patterns[list(exceptions)] = [places[value] for value in exceptions.values()]
    return Categorical.of_some(patterns, [*values, *places])
