"""What a traced evaluation saw in one lane: the cells that it read and the values of its terms."""

from itertools import islice
from typing import Any

from decisis.core import codec
from decisis.core.language.lookup import Lookup
from decisis.core.language.syntax import shortened
from decisis.core.language.values import Row, as_json
from decisis.core.unknown import Reason, Unknown

_LONGEST_LIST = 10
_MOST_TERMS = 8
_MOST_VALUES = 3
_MOST_COPIED = 64
_MOST_MERGED = 5000

_STATES: dict[Reason, str] = {
    "missing_field": "missing",
    "invalid_value": "not a valid value",
    "conflicting_values": "not the same in all rows",
    "erased": "erased",
}
_CAUSES: dict[Reason, str] = {
    **{reason: f"is {state}" for reason, state in _STATES.items()},
    "null_value": "is null",
    "type_mismatch": "has a value of the wrong type",
    "division_by_zero": "divides by zero",
    "fuzzy_below_threshold": "is too close to call",
    "cost_exceeded": "takes too many steps",
    "number_out_of_range": "is out of range",
    "ambiguous_order": "would order numbers, dates or times as text: declare the field's type in `fields`",
    "no_matching_row": "has no matching row",
    "conflicting_rows": "has conflicting rows",
}


Cells = dict[str, Any]


class Trail:
    """A total over a whole table is part of every subject's trail, so large sets of cells are not copied."""

    __slots__ = ("_borrowed", "_terms", "cells", "matches")

    def __init__(self) -> None:
        self.cells: Cells = {}
        self.matches: dict[str, None] = {}
        """What each table that was looked up found, as a clause."""
        self._borrowed: dict[int, Cells] = {}
        self._terms: dict[str, list[str]] = {}

    def note(self, term: str, value: str) -> None:
        values = self._terms.setdefault(term, [])
        if len(values) <= _MOST_VALUES and value not in values:
            values.append(value)

    def holds(self, term: str, value: str) -> bool:
        return value in self._terms.get(term, ())

    def absorb(self, other: "Trail", *, terms: bool = True) -> None:
        if len(other.cells) > _MOST_COPIED:
            self._borrowed[id(other.cells)] = other.cells
        else:
            self.cells.update(other.cells)
        self._borrowed.update(other._borrowed)
        self.matches.update(islice(other.matches.items(), _MOST_TERMS))
        for term, values in other._terms.items() if terms else ():
            for value in values:
                self.note(term, value)

    def first_cells(self, most: int) -> Cells:
        found: Cells = {}
        for cells in (self.cells, *self._borrowed.values()):
            found.update(islice(cells.items(), most))
            if len(found) >= most:
                break
        return dict(islice(found.items(), most))

    def count_cells(self, counted: dict[tuple[int, ...], set[str]]) -> int:
        """How many distinct cells. `counted` is shared by trails that are alive together."""
        huge = [cells for cells in self._borrowed.values() if len(cells) > _MOST_MERGED]
        others = set(self.cells).union(
            *(each for each in self._borrowed.values() if len(each) <= _MOST_MERGED)
        )
        if (ids := tuple(map(id, huge))) not in counted:
            counted[ids] = set().union(*huge)
        return len(counted[ids]) + len(others - counted[ids])

    def explanation(self, result: Any) -> str:
        """`total is 612.5; params.limit is 500`, led by the cause where the result is unknown."""
        clauses = [f"{term} is {_listed(values)}" for term, values in self._terms.items()][:_MOST_TERMS]
        if isinstance(result, Unknown) and not any(each.endswith(_CAUSES[result.reason]) for each in clauses):
            clauses.insert(0, cause(result))
        return "; ".join(dict.fromkeys([*clauses, *islice(self.matches, _MOST_TERMS)]))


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
    return ", ".join(values[:_MOST_VALUES]) + (" and more" if len(values) > _MOST_VALUES else "")
