"""A hashed part holds a personal cell as a commitment. Its salt and value lie in a side object.

Unlike a part, a side object has a random name and can be rewritten. Without its salt, a commitment confirms
no guess at the value.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from hashlib import sha256
from typing import Any

import msgspec

from decisis.core import codec
from decisis.core.ledger.parts import FORMAT, Fetch, Part, get
from decisis.core.refusals import Invalid
from decisis.core.unknown import ERASED, Unknown

PREFIX = "personal/"
"""Leads a side object's name wherever it is fetched like a part. One that is gone comes as empty."""
_SALT_BYTES = 16

Random = Callable[[int], bytes]
"""Gives so many unguessable bytes."""


class _Openings(msgspec.Struct):
    """One of each for every row. Both are null where the cell is blank or erased."""

    salts: list[str | None]
    values: list[Any]


class _Erased(msgspec.Struct, array_like=True):
    erasure_id: str
    cells: int


class SideObject(Part):
    columns: dict[str, _Openings] = msgspec.field(default_factory=dict)
    erased: dict[int, _Erased] = msgspec.field(default_factory=dict)
    """By row, so that an erasure which is repeated counts the same."""

    @classmethod
    def fetched(cls, fetch: Fetch, name: str) -> "SideObject":
        data = fetch(PREFIX + name)
        return get(lambda _: data, PREFIX + name, cls) if data else cls(FORMAT)

    def opened(self, column: str, rows: Iterable[int], cells: Iterable[Any]) -> list[Any]:
        """The values behind the committed cells of some rows."""
        openings = self.columns.get(column)
        values = []
        for row, cell in zip(rows, cells, strict=True):
            if type(cell) is not str:
                values.append(cell)
            elif openings is None or (salt := openings.salts[row]) is None:
                values.append(ERASED)
            elif _commitment(salt, value := openings.values[row]) == cell:
                values.append(value)
            else:
                raise Invalid("unreadable_part", f"A personal cell of '{column}' is not what was committed.")
        return values

    def erase(self, erasure_id: str, find: Callable[[Sequence[Any]], Iterable[int]]) -> bool:
        """Erase all cells of each row that `find` gives for any column. Whether that was any."""
        rows = {row for openings in self.columns.values() for row in find(openings.values)}
        for row in rows:
            held = [each for each in self.columns.values() if each.salts[row] is not None]
            self.erased[row] = _Erased(erasure_id, len(held))
            for openings in held:
                openings.salts[row] = openings.values[row] = None
        return bool(rows)

    def cells_erased_by(self, erasure_id: str) -> int:
        return sum(each.cells for each in self.erased.values() if each.erasure_id == erasure_id)

    def exported(self, columns: Collection[str] | None) -> bytes:
        """With these columns alone, or all."""
        kept = {name: each for name, each in self.columns.items() if columns is None or name in columns}
        return codec.encode(SideObject(FORMAT, kept))


def committed(columns: Mapping[str, Sequence[Any]], random: Random) -> tuple[dict[str, list[Any]], bytes]:
    """The columns with a commitment in each cell that has a value, and their side object."""
    commitments, openings, step = {}, {}, 2 * _SALT_BYTES
    for name, cells in columns.items():
        digits = random(_SALT_BYTES * len(cells)).hex()
        salts = [
            None if cell is None or type(cell) is Unknown else digits[at * step : (at + 1) * step]
            for at, cell in enumerate(cells)
        ]
        pairs = list(zip(salts, cells, strict=True))
        commitments[name] = [_commitment(salt, cell) if salt else cell for salt, cell in pairs]
        openings[name] = _Openings(salts, [cell if salt else None for salt, cell in pairs])
    return commitments, codec.encode(SideObject(FORMAT, openings))


def new_name(random: Random) -> str:
    return random(_SALT_BYTES).hex()


def _commitment(salt: str, value: Any) -> str:
    spelt = codec.canonical(value) if type(value) in (Decimal, dict, list) else codec.encode(value)
    return sha256(salt.encode() + spelt).hexdigest()
