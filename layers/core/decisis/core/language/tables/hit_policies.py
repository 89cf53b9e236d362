"""From the rows that match, and those that cannot be judged, to a table's result."""

from collections.abc import Hashable, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from decisis.core.language.containers import CONTAINER_FUNCTIONS
from decisis.core.language.syntax import Node
from decisis.core.language.tables.index import lowest, members, row_set
from decisis.core.language.values import identity, kind_of
from decisis.core.unknown import Unknown

NO_MATCH = Unknown("no_matching_row")
CONFLICT = Unknown("conflicting_rows")
COMPUTED = object()
"""In place of a value that the subject's own data goes into."""
UNMATCHED, UNDECIDED = -1, -2
"""What is counted in place of a row."""
_MOST_IN_CONFLICT = 10


class Match(NamedTuple):
    rows: tuple[int, ...]
    """Those that give the result, or that conflict. With none, the default gives it."""
    value: Any
    tally: tuple[int, ...] = (UNDECIDED,)
    blocking: int | None = None
    """A row that cannot be judged and could have changed the result, which is then unknown."""


def signature(result: Node) -> Hashable:
    """Equal for two rows that always give the same. Rows that are written alike share their tree."""
    return identity(result.value) if result.kind == "literal" else result


class Policy:
    """Rows are in the order of their rank, so `priority` is `first` and `output_order` is `collect`."""

    def __init__(
        self, hit: str, aggregate: str | None, results: Sequence[Node], default: Node | None
    ) -> None:
        self.hit = hit
        self.aggregate = aggregate
        self.results = results
        self.default = default
        self.takes_first = hit in ("first", "priority")
        self.collects = hit in ("collect", "output_order")
        self.takes_many = self.collects or hit == "any"
        self._alike = lru_cache(256)(self._rows_that_give)
        self._beating = lru_cache(256)(self._rows_that_beat)

    def match(self, matched: int, unjudged: int = 0) -> Match:
        if self.takes_first and matched:
            matched &= -matched
            unjudged &= matched - 1
        if self.hit == "unique" and matched.bit_count() > 1:
            return Match(tuple(islice(members(matched), _MOST_IN_CONFLICT)), CONFLICT)
        rows = tuple(members(matched))
        results = self.results_of(rows)
        if (self.aggregate == "count" and rows) or all(each.kind == "literal" for each in results):
            value = self.fold(rows, [each.value for each in results])
        else:
            value = COMPUTED
        if unjudged and value is not CONFLICT and (telling := self._telling(rows, value, unjudged)):
            return Match((), None, blocking=lowest(telling))
        return Match(rows, value) if value is CONFLICT else Match(rows, value, rows or (UNMATCHED,))

    def results_of(self, rows: Sequence[int]) -> list[Node]:
        return [self.results[row] for row in rows] or ([self.default] if self.default else [])

    def fold(self, rows: Sequence[int], values: list[Any]) -> Any:
        """`values` are those of `results_of(rows)`."""
        if not rows:
            return values[0] if values else NO_MATCH
        if self.aggregate == "count":
            return len(rows)
        for value in values:
            if type(value) is Unknown:
                return value
        if self.aggregate:
            return CONTAINER_FUNCTIONS[self.aggregate](values)
        if self.collects:
            return values
        return values[0] if len(values) == 1 or len(set(map(identity, values))) == 1 else CONFLICT

    def _telling(self, rows: tuple[int, ...], value: Any, unjudged: int) -> int:
        """Those of the unjudged rows that would change the result if they matched."""
        results = self.results_of(rows)
        if not results or (self.hit == "unique" and (rows or unjudged.bit_count() > 1)):
            return unjudged
        if not self.collects:
            return unjudged & ~self._alike(signature(results[0]))
        if self.aggregate in (None, "count") or value is COMPUTED or type(value) is Unknown:
            return unjudged
        if self.aggregate == "sum":
            idle = kind_of(value) is Decimal and (bool(rows) or value == 0)
            return unjudged & ~self._alike(0) if idle else unjudged
        if not rows:
            return unjudged & ~self._alike(identity(value))
        return unjudged & self._beating(value)

    def _rows_that_beat(self, value: Any) -> int:
        return row_set(
            row
            for row, result in enumerate(self.results)
            if result.kind != "literal" or self.fold([row], [value, result.value]) != value
        )

    def _rows_that_give(self, wanted: Hashable) -> int:
        return row_set(self._rows_by_signature.get(wanted, ()))

    @cached_property
    def _rows_by_signature(self) -> dict[Hashable, list[int]]:
        rows: dict[Hashable, list[int]] = {}
        for row, result in enumerate(self.results):
            rows.setdefault(signature(result), []).append(row)
        return rows
