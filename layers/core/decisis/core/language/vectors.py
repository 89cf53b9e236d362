"""One value for each lane: a subject, or an item of a subject's list."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress, count, repeat
from types import NoneType
from typing import Any

from decisis.core.language.values import SHORT_TEXT, Row, Sheet, kind_of, kinds_of
from decisis.core.unknown import Unknown

GAPS = frozenset([NoneType, Unknown])


class Column:
    """Its list is never changed, so what is learnt about it is kept. A subclass may make it on demand."""

    def __init__(self, values: list[Any], kinds: frozenset[type] | None = None) -> None:
        self.values = values
        if kinds is not None:
            self.kinds = kinds

    @cached_property
    def values(self) -> list[Any]:
        raise NotImplementedError

    @cached_property
    def kinds(self) -> frozenset[type]:
        return kinds_of(self.values)

    @cached_property
    def gaps(self) -> list[int]:
        """The lanes that hold a null or an unknown."""
        if self.kinds.isdisjoint(GAPS):
            return []
        return where(map(GAPS.__contains__, map(type, self.values)))

    @cached_property
    def filled(self) -> list[Any]:
        """The values with a stand-in in each gap, so that one C loop can take them all."""
        if not self.gaps:
            return self.values
        filled = self.values.copy()
        scatter(filled, self.gaps, repeat(next(value for value in filled if type(value) not in GAPS)))
        return filled

    @property
    def bulky(self) -> bool:
        """Whether any value costs steps to go through."""
        return list in self.kinds or dict in self.kinds or self.has_long_text

    @cached_property
    def has_long_text(self) -> bool:
        if str not in self.kinds:
            return False
        alone = self.kinds - GAPS == {str}
        texts = self.filled if alone else [value for value in self.values if type(value) is str]
        return max(map(len, texts)) > SHORT_TEXT

    def at(self, lane: int) -> Any:
        return self.values[lane]

    def take(self, lanes: Sequence[int]) -> "Column":
        taken = Column(gather(self.values, lanes))
        if lanes and len(self.__dict__.get("kinds", ())) == 1:
            taken.kinds = self.kinds
        return taken

    def converted(self, function: Callable[[Any], Any]) -> "Column":
        return Column(list(map(function, self.values)))

    def counted(self) -> Iterable[tuple[Any, int]]:
        """Values with the number of lanes that hold them. A value may come more than once."""
        return Counter(self.values).items()

    def as_bytes(self, codes: Mapping[int, int], default: int) -> bytes:
        """Each value's code, found by its `id`."""
        if self.kinds == {bool}:
            pair = bytes(codes.get(id(truth), default) for truth in (False, True))
            return bytes(self.values).translate(bytes.maketrans(b"\0\1", pair))
        return bytes(map(codes.get, map(id, self.values), repeat(default)))


class Constant(Column):
    """The same value in every lane, whatever the subjects."""

    def __init__(self, value: Any, size: int) -> None:
        self.value = value
        self.size = size
        self.kinds = frozenset([kind_of(value)])
        self.has_long_text = type(value) is str and len(value) > SHORT_TEXT

    @cached_property
    def values(self) -> list[Any]:
        return [self.value] * self.size

    def at(self, lane: int) -> Any:
        return self.value

    def take(self, lanes: Sequence[int]) -> Column:
        return Constant(self.value, len(lanes))


class Rows(Column):
    """Rows of one sheet. Reading a field of them needs no `Row` objects."""

    def __init__(
        self, sheet: Sheet, positions: Sequence[int], fields: dict[str, Column] | None = None
    ) -> None:
        self.sheet = sheet
        self.positions = positions
        self.kinds = frozenset([Row])
        self._whole = {} if fields is None else fields

    @cached_property
    def values(self) -> list[Any]:
        return list(map(Row, repeat(self.sheet), self.positions))

    def field(self, name: str) -> Column:
        if name not in self._whole:
            self._whole[name] = Column(self.sheet.cells(name))
        whole = self._whole[name]
        return whole if self.positions == range(len(whole.values)) else whole.take(self.positions)

    def take(self, lanes: Sequence[int]) -> Column:
        unmoved = self.positions == range(len(self.positions))
        return Rows(self.sheet, lanes if unmoved else gather(self.positions, lanes), self._whole)


class Derived(Column):
    """Values made from some fields of each lane's row. They are as uncertain as those cells."""

    def __init__(self, values: list[Any], rows: Column, names: Sequence[str]) -> None:
        super().__init__(values)
        self.rows = rows
        self.names = names


def where(flags: Iterable[Any]) -> list[int]:
    return list(compress(count(), flags))


def gather(values: Sequence[Any], positions: Iterable[int]) -> list[Any]:
    return [values[position] for position in positions]


def scatter(target: list[Any], positions: Iterable[int], values: Iterable[Any]) -> None:
    deque(map(target.__setitem__, positions, values), maxlen=0)
