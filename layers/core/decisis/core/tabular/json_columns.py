"""A large JSON input, decoded straight into columns. It gives exactly what `codec.decode` would."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

import msgspec

from decisis.core import codec
from decisis.core.tabular.table import ABSENT, Table
from decisis.core.unknown import Unknown

_MOST_KEYS = 64
_ROWS_AT_ONCE = 200
_EARLY_ROWS = 100
_MOST_LATE_KEYS = 4
_TYPES: dict[str, type] = {"text": str, "number": float, "boolean": bool}
_NESTED = frozenset([list, dict])
_unknown_key = re.compile(r"Object contains unknown field `([^`]*)`(?: - at `\$\..*\[([0-9]+)\]`)?").fullmatch

Keys = tuple[str, ...]


def decode_columns(
    data: bytes, name: str, declared: Mapping[str, str]
) -> tuple[dict[str, Any], Table] | None:
    """The input without its rows under `name`, and those rows. None where only `codec.decode` can tell.

    The keys are learnt as they turn up, each by decoding again. That is cheap for those of the first rows.
    Until a cell proves otherwise, a column is taken to be full of its `declared` type.
    """
    floats = codec.fits_floats(data)
    if not floats and codec.has_long_digits(data):
        return None
    others: Keys = ()
    keys: Keys = ()
    types = {key: _TYPES[kind] for key, kind in declared.items() if kind in _TYPES and floats}
    late = 0
    while len(keys + others) <= _MOST_KEYS and late <= _MOST_LATE_KEYS:
        typed = tuple((key, types.get(key)) for key in keys)
        try:
            rows, *values = msgspec.structs.astuple(_decoder(name, others, typed, floats).decode(data))
        except (ValueError, ArithmeticError, RecursionError) as error:
            if new := _unknown_key(str(error)):
                keys, others = ((*keys, new[1]), others) if new[2] else (keys, (*others, new[1]))
                late += bool(keys) and int(new[2] or _EARLY_ROWS) >= _EARLY_ROWS
                # The rows before it lack the key, so their cells would not be of its type.
                if new[2] not in (None, "0"):
                    types.pop(new[1], None)
            elif types:
                types = {}
            else:
                return None
            continue
        table = _ColumnTable(len(rows), _Columns(dict(typed), rows, floats))
        nested = any(type(each) in _NESTED for each in values) or table.is_nested()
        if nested and not codec.is_shallow(data):
            return None
        return dict(zip(others, _exact(values), strict=True)), table
    return None


@lru_cache(maxsize=256)
def _decoder(
    name: str, others: Keys, typed: tuple[tuple[str, type | None], ...], floats: bool
) -> msgspec.json.Decoder[Any]:
    row = _struct(tuple(key for key, _ in typed), [(kind,) if kind else (Any, ABSENT) for _, kind in typed])
    rows = list[row]  # type: ignore[valid-type]
    whole = _struct((name, *others), [(rows,), *[(Any,)] * len(others)])
    return msgspec.json.Decoder(whole, float_hook=None if floats else codec.bounded_decimal)


def _struct(keys: Keys, specs: Sequence[tuple[Any, ...]]) -> Any:
    fields: list[Any] = [(f"f{number}", *spec) for number, spec in enumerate(specs)]
    rename = {field[0]: key for field, key in zip(fields, keys, strict=True)}
    return msgspec.defstruct(
        "Fields", fields, rename=rename, kw_only=True, forbid_unknown_fields=True, gc=False
    )


def _exact(values: list[Any]) -> list[Any]:
    """A float is written with the fewest digits that give it back, and those are its literal's."""
    exact: list[Any] = codec.decode_stored(codec.encode(values))
    return exact


class _Columns(Mapping[str, list[Any]]):
    """Floats become decimals when their column is first asked for."""

    def __init__(self, keys: Mapping[str, type | None], rows: list[msgspec.Struct], floats: bool) -> None:
        self.decoded: dict[str, list[Any]] = {key: [] for key in keys}
        # A few rows at a time are turned into columns and freed, while the processor's cache holds them.
        rows.reverse()
        while rows:
            some = map(msgspec.structs.astuple, rows[: -_ROWS_AT_ONCE - 1 : -1])
            for column, cells in zip(self.decoded.values(), zip(*some, strict=True), strict=True):
                column += cells
            del rows[-_ROWS_AT_ONCE:]
        self.kinds = {
            key: frozenset([kind] if kind else map(type, self.decoded[key])) for key, kind in keys.items()
        }
        self.floats = floats
        self._exact: dict[str, list[Any]] = {}

    def __getitem__(self, name: str) -> list[Any]:
        cells = self.decoded[name]
        if not self.floats or self.kinds[name].isdisjoint((float, *_NESTED)):
            return cells
        if name not in self._exact:
            given = iter(_exact([cell for cell in cells if cell is not ABSENT]))
            self._exact[name] = [cell if cell is ABSENT else next(given) for cell in cells]
        return self._exact[name]

    def __contains__(self, name: object) -> bool:
        return name in self.decoded

    def __iter__(self) -> Iterator[str]:
        return iter(self.decoded)

    def __len__(self) -> int:
        return len(self.decoded)


class _ColumnTable(Table):
    def __init__(self, size: int, columns: _Columns) -> None:
        super().__init__(size, "json", (), columns)
        self._own = columns

    def is_nested(self) -> bool:
        return not all(map(_NESTED.isdisjoint, self._own.kinds.values()))

    def kinds(self, name: str) -> frozenset[type]:
        kinds = self._own.kinds.get(name, {Unknown})
        return frozenset(Decimal if kind is float else kind for kind in kinds)

    def floats(self, name: str) -> list[Any] | None:
        return self._own.decoded.get(name) if self._own.floats else None
