"""The table: consistent reads, and transactions whose writes are conditional on a revision."""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

MAX_WRITES = 100
"""In one transaction, which may name each item only once."""

Item = dict[str, Any]
"""Attributes, each a text or a whole number. One that was read also has its `pk` and `sk`."""


class Address(NamedTuple):
    pk: str
    sk: str


class Contended(Exception):
    """Another writer came first. Read again and decide again."""


@dataclass(frozen=True)
class Range:
    """The items of a partition whose sort key is in `low..high` and whose attributes equal `where`."""

    pk: str
    low: str
    high: str
    where: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Write:
    """With `guarded`, it holds only if the item is at revision `expected`, or is absent when that is None.

    A Put replaces the item. An Update sets the attributes in `item`, adds the amounts in `add` to counters
    that start at zero, and keeps all else. It makes the item if there is none.
    """

    action: Literal["Put", "Update", "Delete", "ConditionCheck"]
    address: Address
    item: Item = field(default_factory=dict)
    guarded: bool = False
    expected: str | None = None
    add: Mapping[str, int] = field(default_factory=dict)


class Table(Protocol):
    def get(self, address: Address) -> Item | None: ...

    def get_many(self, addresses: Sequence[Address]) -> dict[Address, Item]: ...

    def query(self, span: Range, *, descending: bool, page_size: int) -> Iterator[Item]:
        """In the order of the sort keys' UTF-8 bytes. Each page is read when it is reached."""

    def count(self, span: Range) -> int: ...

    def due(self, shard: str, until: str) -> Iterator[Item]:
        """Items with a timer at or before `until`, oldest first. A hint, never an answer: it may lag."""

    def scan(self, after: Address | None, limit: int) -> list[Item]:
        """The next items of the whole table, or none at its end. Only an upgrade may need this."""

    def scrub(self) -> None:
        """Leave no trace of replaced and deleted items in the table's own files, as far as it has any."""

    def commit(self, writes: Sequence[Write]) -> None:
        """Apply all writes or none. Raises `Contended` when a guard does not hold."""


def pause(attempt: int) -> None:
    """Wait a random moment, longer with each attempt, so that writers who clashed part ways."""
    time.sleep(random.uniform(0, min(0.01 * 2**attempt, 0.4)))
