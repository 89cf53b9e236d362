"""A read with `key` or `index`: its rows by the values of some columns."""

from collections.abc import Container, Hashable, Sequence
from functools import cached_property
from typing import Any

from decisis.core.language.values import MISMATCH, MISSING, SCALARS, Row, Sheet, identity, kind_of, kinds_of
from decisis.core.refusals import Invalid
from decisis.core.tabular.texts import tidy
from decisis.core.unknown import ERASED, Unknown


def not_fetched(wanted: str) -> Invalid:
    message = f"The rules ask another app for {wanted}, and the run froze only the keys that it looked up."
    return Invalid("read_not_frozen", message)


class Lookup:
    """Some rows of a sheet and the columns still to be looked up. A level is built when it is used."""

    def __init__(
        self,
        sheet: Sheet,
        columns: Sequence[list[Any]],
        positions: Sequence[int],
        unique: bool,
        kinds: Sequence[frozenset[type]] = (),
        fetched: Container[str] | None = None,
        *,
        tidied: bool = False,
    ) -> None:
        """With `fetched`, the sheet holds the rows of only these keys, and nothing is known of others.

        Where the columns are `tidied`, so is each text that is looked up in them.
        """
        self._tidied = tidied
        self._fetched = fetched
        self._sheet = sheet
        self._columns = columns
        self._positions = positions
        self._unique = unique
        self._kinds = kinds or [kinds_of(column) for column in columns]
        self._wanted = self._kinds[0].intersection(SCALARS) if fetched is None else frozenset([str])
        self._found: dict[Hashable, Any] = {}

    @cached_property
    def _members(self) -> dict[Hashable, Any]:
        """For each key its position, or a list of several: most keys have one row, and lists are dear."""
        column, plain = self._columns[0], self._kinds[0] <= self._wanted - {bool}
        members: dict[Hashable, Any] = {}
        for position in self._positions:
            key = column[position]
            if not plain and kind_of(key) not in SCALARS:
                continue
            if (held := members.setdefault(key if plain else identity(key), position)) == position:
                continue
            if type(held) is list:
                held.append(position)
            else:
                members[identity(key)] = [held, position]
        return members

    def size(self) -> int:
        self._require_whole()
        return len(self._members)

    def keys(self) -> list[Any]:
        self._require_whole()
        return [self._columns[0][held[0] if type(held) is list else held] for held in self._members.values()]

    def repeated(self) -> list[int]:
        """The rows of the first key that has several."""
        return next((held for held in self._members.values() if type(held) is list), [])

    def holds(self, key: Any) -> bool | Unknown:
        """A key of another kind than the column's is a mistake, not a key without rows.

        In a column of several kinds, the text `17850` may be meant by the number, so a miss proves nothing.
        """
        if kind_of(key) not in (self._wanted or SCALARS):
            return MISMATCH
        if self._tidied and type(key) is str:
            key = tidy(key)
        if self._fetched is not None and key not in self._fetched:
            raise not_fetched(f"the key '{key[:200]}'")
        return identity(key) in self._members or (len(self._wanted) > 1 and MISMATCH)

    def get(self, key: Any) -> Any:
        held = self.holds(key)
        if held is MISMATCH or (self._unique and not held):
            return held or MISSING
        name = identity(tidy(key) if self._tidied and type(key) is str else key) if held else None
        if name not in self._found:
            self._found[name] = self._below(self._members.get(name, []))
        return self._found[name]

    @cached_property
    def lacks_keys(self) -> bool:
        """Whether a key was erased, so that its row is no longer found."""
        columns = zip(self._columns, self._kinds, strict=True)
        return any(Unknown in kinds and ERASED in column for column, kinds in columns)

    def may_miss(self, key: Any) -> bool:
        """Whether the key may once have found a row that it does not find now."""
        return self.lacks_keys and not (self._unique and self.holds(key) is True)

    def _require_whole(self) -> None:
        if self._fetched is not None:
            raise not_fetched("all keys")

    def _below(self, held: int | list[int]) -> Any:
        positions = held if isinstance(held, list) else [held]
        if len(self._columns) > 1:
            columns, kinds = self._columns[1:], self._kinds[1:]
            return Lookup(self._sheet, columns, positions, self._unique, kinds, tidied=self._tidied)
        rows = [Row(self._sheet, position) for position in positions]
        return rows[0] if self._unique else rows
