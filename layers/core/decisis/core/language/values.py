"""The values of the language, their kinds, and how they are compared, weighed and written as JSON."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any, Protocol

import msgspec

from decisis.core import codec
from decisis.core.language import guard
from decisis.core.language.numbers import EXACT
from decisis.core.unknown import Unknown

MISSING = Unknown("missing_field")
NULL = Unknown("null_value")
MISMATCH = Unknown("type_mismatch")
INVALID = Unknown("invalid_value")
TOO_COSTLY = Unknown("cost_exceeded")

ORDERED = (Decimal, str, datetime, timedelta)
SCALARS = (*ORDERED, bool)

SHORT_TEXT = 128
"""Work on a text up to this length costs no extra step."""
CELL_STEPS = 10
"""For each field of a row that is taken as a whole, and each entry of a map."""
_CHARACTERS_A_STEP = 4
_DEEPEST = 2 * codec.MAX_DEPTH


class Sheet(Protocol):
    """Typed columns, by the names that rules use."""

    @property
    def names(self) -> Sequence[str]: ...

    @property
    def rated(self) -> bool:
        """Whether its rows carry `_confidence`."""

    def cells(self, name: str) -> list[Any]: ...

    def confidence(self, position: int, name: str) -> Decimal: ...

    def evidence(self, position: int, name: str) -> Iterable[tuple[str, Any]]:
        """The locator and value of each cell behind one value."""


class Row(msgspec.Struct, frozen=True, gc=False):
    sheet: Sheet
    position: int

    def opened(self) -> dict[str, Any]:
        guard.check()
        cells, position = self.sheet.cells, self.position
        return {
            name: cell
            for name in self.sheet.names
            if type(cell := cells(name)[position]) is not Unknown or not is_missing(cell)
        }


def kind_of(value: Any) -> type:
    """Its class, but `Decimal` for every number."""
    kind = type(value)
    return Decimal if kind is int else kind


def kinds_of(values: Iterable[Any]) -> frozenset[type]:
    return frozenset(Decimal if kind is int else kind for kind in set(map(type, values)))


def is_missing(value: Any) -> bool:
    return type(value) is Unknown and value.reason == "missing_field"


def identity(value: Any) -> Hashable:
    """Equal for equal values of one kind. Python itself takes `True` for 1."""
    kind = type(value)
    if kind is Row:
        return identity(value.opened())
    if kind is list:
        return (list, *map(identity, value))
    if kind is dict:
        return frozenset((identity(key), identity(item)) for key, item in value.items())
    plain: Hashable = value
    return (bool, value) if kind is bool else plain


def weight(value: Any, cap: int) -> int:
    """The steps that it costs to go through a value, but not into its rows. Counting stops past `cap`."""
    total, level = 0, [value]
    for _ in range(_DEEPEST):
        kinds = set(map(type, level))
        if str in kinds:
            total += _text_weight(level)
        if list not in kinds and dict not in kinds:
            return total
        nested = [
            each.values() if type(each) is dict else each for each in level if type(each) in (list, dict)
        ]
        total += sum(map(len, nested))
        if total > cap:
            break
        level = list(chain.from_iterable(nested))
    return cap + 1


def full_weight(value: Any, cap: int) -> int:
    """As `weight`, for work that also goes through the cells of rows and the keys of maps."""
    total, level = 0, [value]
    for _ in range(_DEEPEST):
        kinds = set(map(type, level))
        if str in kinds:
            total += _text_weight(level)
        if kinds.isdisjoint((list, dict, Row)):
            return total
        lists = [each for each in level if type(each) is list]
        maps = [each for each in level if type(each) is dict]
        rows = [each for each in level if type(each) is Row]
        entries = sum(map(len, maps)) + sum(len(row.sheet.names) for row in rows)
        total += sum(map(len, lists)) + CELL_STEPS * entries
        if total > cap:
            break
        maps += map(Row.opened, rows)
        level = list(chain.from_iterable([*lists, *maps, *map(dict.values, maps)]))
    return cap + 1


def _text_weight(values: list[Any]) -> int:
    lengths = (len(each) for each in values if type(each) is str)
    return sum(length // _CHARACTERS_A_STEP for length in lengths if length > SHORT_TEXT)


def as_text(value: str | bool | int | Decimal | datetime | timedelta) -> str:
    """What `string(value)` gives."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, datetime):
        whole, _, fraction = value.replace(tzinfo=None).isoformat().partition(".")
        return f"{whole}.{fraction.rstrip('0')}".removesuffix(".") + "Z"
    if isinstance(value, timedelta):
        return codec.plain(Decimal(f"{value // timedelta.resolution}e-6")) + "s"
    return codec.plain(value)


def without_zeros(number: int | Decimal) -> int | Decimal:
    whole = int(number)
    return whole if whole == number else EXACT.normalize(number)


def as_json(value: Any) -> Any:
    """Numbers lose their trailing zeros, times become text, and what is unknown becomes null."""
    kind = type(value)
    if kind is Decimal:
        return without_zeros(value)
    if kind is list:
        return [as_json(item) for item in value]
    if kind is dict:
        return {as_text(key): as_json(item) for key, item in value.items()}
    if kind is Row:
        return as_json(value.opened())
    if kind in (datetime, timedelta):
        return as_text(value)
    return value if kind in (str, int, bool) else None
