"""The third truth value: what cannot be known, and why."""

from dataclasses import dataclass
from typing import Literal

Reason = Literal[
    "missing_field",
    "null_value",
    "type_mismatch",
    "division_by_zero",
    "invalid_value",
    "conflicting_values",
    "fuzzy_below_threshold",
    "cost_exceeded",
    "number_out_of_range",
    "ambiguous_order",
    "no_matching_row",
    "conflicting_rows",
    "erased",
]


@dataclass(frozen=True, slots=True)
class Unknown:
    reason: Reason
    field: str | None = None


ERASED = Unknown("erased")
"""Stands in a personal cell whose value was erased."""
