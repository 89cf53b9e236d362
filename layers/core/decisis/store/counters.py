"""The totals of counted lists.

A transaction that adds or removes rows also adds to counters, so the two never differ. A counter carries the
tags and the expiry of the rows that it counts, so one filter selects both, and they expire together.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from decisis.ports.table import Address, Write
from decisis.store.keys import Key
from decisis.store.records import FORMAT, Listing
from decisis.store.rows import expiry, tag_attributes

SLOTS = 32
"""Transactions that meet on an item clash, so each adds to one of this many counters, taken by chance."""


def counter_writes(
    added: Iterable[Listing], removed: Iterable[Listing], address: Callable[[Key], Address]
) -> Iterator[Write]:
    """One for each counter that changes, since a transaction may name an item only once."""
    slot = random.randrange(SLOTS)
    amounts: Counter[Key] = Counter()
    attributes = {}
    for amount, listings in ((1, added), (-1, removed)):
        for listing in listings:
            if counted := listing.key.counted_in:
                tags = {name: listing.tags.get(name) for name in counted.counted_by}
                name = "#".join(str(part) for part in (*tags.values(), listing.discard_at, slot))
                key = counted.counters(slot % counted.partitions).at(name)
                amounts[key] += amount
                attributes[key] = {"format": FORMAT} | tag_attributes(tags) | expiry(listing.discard_at)
    for key, amount in amounts.items():
        if amount:
            yield Write("Update", address(key), attributes[key], add={"rows": amount})
