"""What a traced evaluation saw in one lane: the cells that it read and the values of its terms."""

from typing import Any

from decisis.core import codec
from decisis.core.language.syntax import shortened
from decisis.core.language.values import Lookup, Row, as_json
from decisis.core.unknown import Reason, Unknown

_LONGEST_LIST = 10
_MOST_TERMS = 8
_MOST_VALUES = 3

_STATES: dict[Reason, str] = {
    "missing_field": "missing",
    "invalid_value": "not a valid value",
    "conflicting_values": "not the same in all rows",
}
_CAUSES: dict[Reason, str] = {
    **{reason: f"is {state}" for reason, state in _STATES.items()},
    "null_value": "is null",
    "type_mismatch": "has a value of the wrong type",
    "division_by_zero": "divides by zero",
    "fuzzy_below_threshold": "is too close to call",
    "cost_exceeded": "takes too many steps",
    "number_out_of_range": "is out of range",
}


class Trail:
    __slots__ = ("cells", "terms")

    def __init__(self) -> None:
        self.cells: dict[str, Any] = {}
        self.terms: dict[tuple[str, str], None] = {}

    def absorb(self, other: "Trail", *, terms: bool = True) -> None:
        self.cells.update(other.cells)
        if terms:
            self.terms.update(other.terms)

    def explanation(self, result: Any) -> str:
        """`total is 612.5; params.limit is 500`, led by the cause where the result is unknown."""
        by_term: dict[str, list[str]] = {}
        for term, value in self.terms:
            by_term.setdefault(term, []).append(value)
        clauses = [f"{term} is {_listed(values)}" for term, values in by_term.items()][:_MOST_TERMS]
        if isinstance(result, Unknown):
            clauses.insert(0, cause(result))
        return "; ".join(dict.fromkeys(clauses))


def cause(unknown: Unknown) -> str:
    return f"{unknown.field or 'the expression'} {_CAUSES[unknown.reason]}"


def shown(value: Any) -> str | None:
    """A value as an explanation writes it, or nothing for one that is too large to help."""
    if type(value) is list and (len(value) > _LONGEST_LIST or {Row, dict, list} & set(map(type, value))):
        return None
    if type(value) in (dict, Row, Lookup):
        return None
    if type(value) is Unknown:
        return _STATES.get(value.reason)
    return shortened(codec.canonical(as_json(value)).decode())


def _listed(values: list[str]) -> str:
    more = len(values) - _MOST_VALUES
    return ", ".join(values[:_MOST_VALUES]) + (f" and {more} more" if more > 0 else "")
