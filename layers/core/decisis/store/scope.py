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
from decisis.store.reader import Reader, objects_of, workspace_of
from decisis.store.records import FORMAT, Change, Listing, Record, Remove, Unchanged, Wake, record_of
from decisis.store.rows import expiry, tag_attributes

T = TypeVar("T")

_INLINE_BYTES = 36_000
"""A longer record lives in the ledger. A transaction's 100 items then always fit its 4 MB."""

_EARLIER_DOCS = 20
"""An item names this many of the objects that it has left behind, so that pruning finds them."""

_CONTENDED_ATTEMPTS = 25


class Scope(Reader):
    def commit(self, *changes: Change | None) -> None:
        """Apply all changes or none. Raises `Contended` when a record is no longer as it was read."""
        revision = secrets.token_hex(8)
        made = [(change, _listings_after(change)) for change in changes if change is not None]
        writes = [write for change, listings in made for write in self._writes(change, listings, revision)]
        # The guards on the records' revisions make sure that the rows are as they were read.
        writes += counter_writes(
            (listing for _, listings in made for listing in listings),
            (listing for change, _ in made for listing in record_of(change).stored_listings),
            self.address,
        )
        backend().table.commit(writes)
        saved = [each for each in made if isinstance(each[0], Record | Wake)]
        items = [write.item for write in writes if write.action == "Put" and write.guarded]
        for (change, listings), item in zip(saved, items, strict=True):
            record_of(change).mark_stored(revision, listings, objects_of(item))

    def store(self, parts: Mapping[str, bytes]) -> None:
        """Write objects to the ledger, each under its hash."""
        backend().ledger.write(self.workspace_id, parts)

    def store_document(self, document: Any) -> str:
        data = codec.canonical(document)
        content_hash = codec.sha256(data)
        self.store({content_hash: data})
        return content_hash

    def _writes(self, change: Change, listings: Sequence[Listing], revision: str) -> Iterator[Write]:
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
        yield from self._listing_writes(record, address, listings)

    def _listing_writes(
        self, record: Record, target: Address, listings: Sequence[Listing]
    ) -> Iterator[Write]:
        for stale in {old.key for old in record.stored_listings} - {new.key for new in listings}:
            yield Write("Delete", self.address(stale))
        for listing in listings:
            if listing not in record.stored_listings:
                row = {"format": FORMAT, "target_pk": target.pk, "target_sk": target.sk}
                row |= expiry(listing.discard_at if listing.key.counted_in else record.discard_at())
                yield Write("Put", self.address(listing.key), row | tag_attributes(listing.tags))

    def _item(self, record: Record, address: Address) -> Item:
        item: Item = {"format": FORMAT} | expiry(record.discard_at())
        document = codec.encode(record.model_dump())
        if len(document) <= _INLINE_BYTES:
            item["doc"] = document.decode()
        else:
            item["doc_hash"] = codec.sha256(document)
            backend().ledger.write(workspace_of(address), {item["doc_hash"]: document})
        if earlier := record.stored_objects:
            item["earlier_docs"] = " ".join(earlier[-_EARLIER_DOCS:])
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


def _listings_after(change: Change) -> Sequence[Listing]:
    if isinstance(change, Unchanged):
        return change.record.stored_listings
    return () if isinstance(change, Remove) else record_of(change).listings()


def until_uncontended(attempt: Callable[[], T]) -> T:
    """Repeat a step that reads and then commits, until no other writer comes between the two."""
    for number in range(1, _CONTENDED_ATTEMPTS + 1):
        try:
            return attempt()
        except Contended:
            pause(number)
    raise unavailable("the table")
