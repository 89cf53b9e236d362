"""A workspace's data, with no way to write it."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from decisis.core import codec
from decisis.core.ledger.side_objects import PREFIX
from decisis.core.refusals import NotFound
from decisis.ports.table import Address, Item, Range
from decisis.store.backend import backend
from decisis.store.keys import CountedList, Key, Span
from decisis.store.records import FORMAT, Record
from decisis.store.rows import Tags as Tags
from decisis.store.rows import tag_attributes, unexpired

R = TypeVar("R", bound=Record)

SHARED = "shared"
"""Stands in a key for the workspace of a record that has none."""

_LAST = "\U0010ffff"


def _read(workspace_id: str, content_hash: str) -> bytes:
    return backend().ledger.read(workspace_id, content_hash)


_remembered = lru_cache(maxsize=128)(_read)
_large_record = lru_cache(maxsize=8)(_read)  # One can take megabytes, where content ends at 256 KB.


class Reader:
    def __init__(self, workspace_id: str = SHARED) -> None:
        self.workspace_id = workspace_id

    def get(self, model: type[R], key: Key) -> R | None:
        return self.get_at(model, self.address(key))

    def get_at(self, model: type[R], address: Address) -> R | None:
        item = backend().table.get(address)
        return record_in(model, item) if item else None

    def require(self, model: type[R], key: Key, noun: str) -> R:
        if found := self.get(model, key):
            return found
        raise NotFound(f"No such {noun}.")

    def get_many(self, model: type[R], keys: Iterable[Key]) -> list[R]:
        """Those that exist, in the order asked."""
        return list(self._load(model, [self.address(key) for key in keys]))

    def get_each(self, wanted: Sequence[tuple[type[Record], Key]]) -> list[Any]:
        """Records of different kinds in one call, with None for each that is absent."""
        addresses = [self.address(key) for _, key in wanted]
        items = backend().table.get_many(addresses)
        return [
            record_in(model, items[address]) if address in items else None
            for (model, _), address in zip(wanted, addresses, strict=True)
        ]

    def query(
        self, model: type[R], span: Span, *, after: str = "", descending: bool = False, page_size: int = 200
    ) -> Iterator[R]:
        """The records stored in a span, past the one named `after`."""
        return (record_in(model, item) for item in self._items(span, {}, after, descending, page_size))

    def listed(
        self,
        model: type[R],
        span: Span | CountedList,
        where: Tags | None = None,
        *,
        after: str = "",
        descending: bool = True,
    ) -> Iterator[R]:
        """The records that the listings of a span point to, newest first unless told otherwise."""
        return self.follow(model, self._items(span, where or {}, after, descending, 200))

    def listings(
        self, span: Span | CountedList, where: Tags | None = None, low: str = "", high: str = ""
    ) -> Iterator[Item]:
        """Listing rows from name `high` down to `low`, for `follow`. Cheap to skip and to merge by `sk`."""
        return self._rows(span, where or {}, low, high, descending=True, page_size=100)

    def count(
        self, span: Span | CountedList, where: Tags | None = None, low: str = "", high: str = ""
    ) -> int:
        """From a list's counters where they can tell, and otherwise row by row."""
        table, where = backend().table, where or {}
        if isinstance(span, Span):
            return table.count(self._range(span, where, low, high))
        shards = range(span.partitions)
        uncounted = self.count(span.first, where, low, high)
        if low or high or any(where[name] is not None for name in where.keys() - span.counted_by):
            return uncounted + sum(self.count(span.rows(shard), where, low, high) for shard in shards)
        counters = (self._items(span.counters(shard), where, "", False, 5000) for shard in shards)
        return uncounted + sum(counter["rows"] for each in counters for counter in unexpired(each))

    def follow(self, model: type[R], listings: Iterator[Item]) -> Iterator[R]:
        while batch := list(islice(listings, 100)):
            yield from self._load(model, [Address(row["target_pk"], row["target_sk"]) for row in batch])

    def fetch(self, content_hash: str) -> bytes:
        """An object of the ledger, or a side object by its prefixed name."""
        if content_hash.startswith(PREFIX):
            return backend().side_objects.read(self.workspace_id, content_hash.removeprefix(PREFIX))
        return _read(self.workspace_id, content_hash)

    def document(self, content_hash: str) -> Any:
        """A small JSON object of the ledger. Objects never change, so a warm function remembers them."""
        return codec.decode_stored(_remembered(self.workspace_id, content_hash))

    def address(self, key: Key) -> Address:
        if not key.shared and self.workspace_id == SHARED:
            raise ValueError(f"{key.partition} belongs to a workspace, and this reader has none")
        return Address(f"{SHARED if key.shared else self.workspace_id}#{key.partition}", key.sort)

    def _load(self, model: type[R], addresses: list[Address]) -> Iterator[R]:
        """Lazily, since a large record is fetched from the ledger and a page may be full before it."""
        items = backend().table.get_many(addresses)
        return (record_in(model, items[address]) for address in addresses if address in items)

    def _range(self, span: Span, where: Tags, low: str, high: str) -> Range:
        pk = self.address(span.at("")).pk
        # A user's name may start with any character, but every prefix ends in '#', and '$' follows that.
        end = span.at(high).sort + _LAST if high else span.prefix.removesuffix("#") + "$"
        return Range(pk, span.at(low).sort, end, tag_attributes(where))

    def _rows(
        self, span: Span | CountedList, where: Tags, low: str, high: str, descending: bool, page_size: int
    ) -> Iterator[Item]:
        def of(part: Span) -> Iterator[Item]:
            rows = self._range(part, where, low, high)
            return backend().table.query(rows, descending=descending, page_size=page_size)

        if isinstance(span, Span):
            return of(span)
        parts = [of(span.first), *(unexpired(of(span.rows(shard))) for shard in range(span.partitions))]
        merged = heapq.merge(*parts, key=itemgetter("sk"), reverse=descending)
        # A row of format 1 that moves while the list is read can be met in both places.
        return (next(same) for _, same in groupby(merged, itemgetter("sk")))

    def _items(
        self, span: Span | CountedList, where: Tags, after: str, descending: bool, page_size: int
    ) -> Iterator[Item]:
        low, high = ("", after) if descending else (after, "")
        edge = span.at(after).sort
        for item in self._rows(span, where, low, high, descending, page_size):
            if not after or (item["sk"] < edge if descending else item["sk"] > edge):
                yield item


def workspace_of(address: Address) -> str:
    return address.pk.partition("#")[0]


def objects_of(item: Item) -> list[str]:
    return [*item.get("earlier_docs", "").split(), *item.get("doc_hash", "").split()]


def record_in(model: type[R], item: Item) -> R:
    if item["format"] > FORMAT:
        raise ValueError(f"{item['pk']} has format {item['format']}, which a later release wrote")
    text = item.get("doc") or _large_record(workspace_of(Address(item["pk"], item["sk"])), item["doc_hash"])
    record = model.model_validate(codec.decode_stored(text))
    listings = record.listings()
    stored = [each.in_format_1() for each in listings] if item["format"] == 1 else listings
    record.mark_stored(item["rev"], stored, objects_of(item))
    return record
