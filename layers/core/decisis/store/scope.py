"""A workspace's data, to read and to write."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from decisis.core import codec
from decisis.ports import unavailable
from decisis.ports.table import Address, Contended, Item, Write, pause
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.counters import counter_writes
from decisis.store.reader import Reader, workspace_of
from decisis.store.records import FORMAT, Change, Record, Remove, Unchanged, Wake, record_of
from decisis.store.rows import expiry, tag_attributes

T = TypeVar("T")

_INLINE_BYTES = 36_000
"""A longer record lives in the ledger. A transaction's 100 items then always fit its 4 MB."""

_CONTENDED_ATTEMPTS = 25


class Scope(Reader):
    def commit(self, *changes: Change | None) -> None:
        """Apply all changes or none. Raises `Contended` when a record is no longer as it was read."""
        revision = secrets.token_hex(8)
        made = [change for change in changes if change is not None]
        writes = [write for change in made for write in self._writes(change, revision)]
        backend().table.commit([*writes, *self._counter_writes(made)])
        for change in made:
            if isinstance(change, Record | Wake):
                record_of(change).mark_stored(revision)

    def store(self, parts: Mapping[str, bytes]) -> None:
        """Write objects to the ledger, each under its hash."""
        backend().ledger.write(self.workspace_id, parts)

    def store_document(self, document: Any) -> str:
        data = codec.canonical(document)
        content_hash = codec.sha256(data)
        self.store({content_hash: data})
        return content_hash

    def _writes(self, change: Change, revision: str) -> Iterator[Write]:
        record = record_of(change)
        address = self.address(record.key())
        if isinstance(change, Unchanged):
            yield Write("ConditionCheck", address, guarded=True, expected=record.revision)
            return
        if isinstance(change, Remove):
            yield Write("Delete", address, guarded=True, expected=record.revision)
        else:
            item = (
                self._item(record, address)
                | {"rev": revision}
                | ({"wake": 1} if isinstance(change, Wake) else {})
            )
            yield Write("Put", address, item, guarded=True, expected=record.revision)
        yield from self._listing_writes(record, address, removed=isinstance(change, Remove))

    def _listing_writes(self, record: Record, target: Address, removed: bool) -> Iterator[Write]:
        listings = [] if removed else record.listings()
        for stale in {old.key for old in record.stored_listings} - {new.key for new in listings}:
            yield Write("Delete", self.address(stale))
        for listing in listings:
            if listing not in record.stored_listings:
                row = {"format": FORMAT, "target_pk": target.pk, "target_sk": target.sk}
                row |= expiry(listing.discard_at if listing.key.counted_in else record.discard_at())
                yield Write("Put", self.address(listing.key), row | tag_attributes(listing.tags))

    def _counter_writes(self, changes: Sequence[Change]) -> Iterator[Write]:
        """The guards on the records' revisions make sure that the rows are as they were read."""
        before = [record_of(change) for change in changes if not isinstance(change, Unchanged)]
        after = [record_of(change) for change in changes if isinstance(change, Record | Wake)]
        return counter_writes(
            (listing for record in after for listing in record.listings()),
            (listing for record in before for listing in record.stored_listings),
            self.address,
        )

    def _item(self, record: Record, address: Address) -> Item:
        item: Item = {"format": FORMAT} | expiry(record.discard_at())
        document = codec.encode(record.model_dump())
        if len(document) <= _INLINE_BYTES:
            item["doc"] = document.decode()
        else:
            item["doc_hash"] = codec.sha256(document)
            backend().ledger.write(workspace_of(address), {item["doc_hash"]: document})
        if timer := record.timer():
            shard = keys.timer_shard(address.pk + address.sk)
            item |= {
                "timer": timer.kind,
                "due_at": timer.at,
                "due_shard": shard,
                "recovery": int(timer.recovery),
            }
            item |= {"lane": timer.lane} if timer.lane else {}
        return item


def until_uncontended(attempt: Callable[[], T]) -> T:
    """Repeat a step that reads and then commits, until no other writer comes between the two."""
    for number in range(1, _CONTENDED_ATTEMPTS + 1):
        try:
            return attempt()
        except Contended:
            pause(number)
    raise unavailable("the table")
