"""What an operation costs beyond its one step. The editions differ here in how much of the work they count.

A step stands for well under a microsecond. A price follows from the values alone, never from a cache or
from a library's release, so that a replay counts exactly what the run did.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any

from decisis.core import regex
from decisis.core.language.functions import OPERATIONS
from decisis.core.language.overloads import SUBJECT_STEPS, bulk
from decisis.core.language.text_order import may_be_figure
from decisis.core.language.times import TIME_FUNCTIONS
from decisis.core.language.values import CELL_STEPS, Row, full_weight, kind_of
from decisis.core.language.vectors import Column

_COLLECTIONS = frozenset([list, dict])
_NESTED = _COLLECTIONS | {Row}
_TEXT = frozenset([str])

_MATCH_STEPS = 10
_STATE_VISITS_A_STEP = 32
_COMPILE_STEPS = 300
_STEPS_A_STATE = 5
_ZONE_STEPS = 10
_ZONE_LOAD_STEPS = 1000
_DURATION_STEPS = 30
_PIECE_STEPS = 8
_FIGURE_STEPS = 20
_CALENDAR_STEPS = 5
_POWER_STEPS = 10
_ROOT_STEPS = 400
_LONG_EXPONENT = 10_000


@dataclass(frozen=True)
class Price:
    """`steps` prices one call. It is asked only where an argument is a long text or of one of the `kinds`."""

    steps: Callable[..., int]
    kinds: frozenset[type] | None = _COLLECTIONS
    """None where every call is priced."""
    preparation: Callable[[str], int] | None = None
    """For a last argument that must be compiled or loaded. The run pays once for each distinct one."""

    def applies_to(self, columns: Sequence[Column]) -> bool:
        kinds = self.kinds
        return kinds is None or any(
            each.has_long_text or not kinds.isdisjoint(each.kinds) for each in columns
        )


def full_bulk(*arguments: Any) -> int:
    return sum(full_weight(argument, SUBJECT_STEPS) for argument in arguments)


def _key(key: Any) -> int:
    return bulk(key) if type(key) is str else 0


def _search(value: Any, container: Any) -> int:
    if type(container) is not list:
        return _key(value)
    # Each comparison with a row, or with what may hold one, opens that row anew.
    comparisons = len(container) if type(value) in _NESTED else 1
    return comparisons * full_bulk(value) + full_bulk(container)


def _opening(container: Any) -> int:
    return CELL_STEPS * len(container.sheet.names) if type(container) is Row else 0


def _match(text: Any, pattern: Any) -> int:
    if type(text) is not str or type(pattern) is not str:
        return 0
    return _MATCH_STEPS + bulk(text, pattern) + len(text) * regex.size(pattern).active // _STATE_VISITS_A_STEP


def _compiling(pattern: str) -> int:
    return _COMPILE_STEPS + _STEPS_A_STATE * (len(pattern) + regex.size(pattern).states)


def _in_zone(_moment: Any, zone: Any = None) -> int:
    return _ZONE_STEPS + bulk(zone) if type(zone) is str else 0


def _duration(text: Any) -> int:
    return _DURATION_STEPS + bulk(text) if type(text) is str else 0


def _ordering(*arguments: Any) -> int:
    """A text with digits is read as a number and as a time, in case it only seems to be in order."""
    values = arguments[0] if len(arguments) == 1 and type(arguments[0]) is list else arguments
    figures = sum(type(each) is str and may_be_figure(each) for each in values[:SUBJECT_STEPS])
    return bulk(*arguments) + _FIGURE_STEPS * figures


def _split(text: Any, separator: Any, *_most: Any) -> int:
    if type(text) is not str or type(separator) is not str:
        return 0
    return bulk(text, separator) + _PIECE_STEPS * text.count(separator)


def _power(_base: Any, exponent: Any) -> int:
    is_short = kind_of(exponent) is Decimal and abs(exponent) < _LONG_EXPONENT and int(exponent) == exponent
    return _POWER_STEPS if is_short else _ROOT_STEPS


def _merging(*maps: Any) -> int:
    """Each further map copies what is merged so far."""
    return len(maps) * full_bulk(*maps)


_PRICES = {
    "pow": Price(_power, None),
    "merge": Price(_merging, _NESTED),
    **dict.fromkeys(("compact", "holds"), Price(full_bulk, _NESTED)),
    **dict.fromkeys(("monthsBetween", "yearsBetween", "addMonths"), Price(lambda *_: _CALENDAR_STEPS, None)),
}
"""Of functions that came after edition 1, and so count all their work in every edition."""
_FULL_PRICES = {
    **dict.fromkeys(("==", "!=", "distinct"), Price(full_bulk, _NESTED)),
    **dict.fromkeys(("in", "in or null"), Price(_search)),
    **{
        name: Price(_in_zone, _TEXT, lambda _: _ZONE_LOAD_STEPS)
        for name in TIME_FUNCTIONS
        if name.startswith("get")
    },
    **dict.fromkeys(("<", "<=", ">", ">=", "min", "max"), Price(_ordering, _COLLECTIONS | _TEXT)),
    "size": Price(_opening, frozenset([Row])),
    "matches": Price(_match, _TEXT, _compiling),
    "duration": Price(_duration, _TEXT),
    "split": Price(_split, _TEXT),
}

KEY = Price(_key, frozenset())
"""Of looking a key up, where all work is counted."""
OPENING = _FULL_PRICES["size"]
"""Of finding a row's fields for a macro, where all work is counted."""


@cache
def price_of(name: str, counts_all_work: bool) -> Price | None:
    """Nothing for an operation whose work is the same for all values."""
    if name in _PRICES:
        return _PRICES[name]
    if counts_all_work and name in _FULL_PRICES:
        return _FULL_PRICES[name]
    operation = OPERATIONS[name]
    return operation.cost and Price(operation.cost, None if operation.grows else _COLLECTIONS)
