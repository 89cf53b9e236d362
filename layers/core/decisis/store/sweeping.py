"""The sweeper offers each timer that is due, and then waits longer each time before it offers it again."""

import heapq
from contextlib import suppress
from itertools import islice

from decisis import clock
from decisis.parallel import in_parallel
from decisis.ports.table import Address, Contended, Item, Write
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.relay import relay
from decisis.store.timers import LONGEST_RECOVERY_SECONDS, Job

BACKOFF_SECONDS = (300, 900, 1800, 3600)
"""After the first offer, the second, and so on. Meanwhile the job's own queue retries it."""

_BATCH = 100


def sweep(restarted: bool) -> None:
    """After a restart nothing is under way, so recovery timers need not run out first."""
    now = clock.now()
    horizon = clock.later(max(LONGEST_RECOVERY_SECONDS, *BACKOFF_SECONDS)) if restarted else now

    def is_due(item: Item) -> bool:
        return "due_at" in item and bool(item["due_at"] <= (horizon if item["recovery"] else now))

    shards = [backend().table.due(str(shard), horizon) for shard in range(keys.TIMER_SHARDS)]
    # Oldest first, so that a sweeper whose time runs out in a backlog leaves no shard waiting for ever.
    hints = filter(is_due, heapq.merge(*shards, key=lambda item: item["due_at"]))
    offered: set[Address] = set()  # After a restart, a timer that was moved on is within the horizon again.
    while batch := {_address(hint): None for hint in islice(hints, _BATCH)}:
        items = backend().table.get_many(list(batch))  # The index lags, and lacks the number of offers.
        due = [items[each] for each in batch if each not in offered and is_due(items.get(each, {}))]
        relay([Job.model_validate(item) for item in due])
        in_parallel(_postpone, due)  # Only now, so that a job which could not be sent stays due.
        offered.update(batch)


def _postpone(item: Item) -> None:
    """The revision stays, so the job that was just sent holds. A record that has moved on is left alone."""
    offers = item.get("offers", 0)
    wait = BACKOFF_SECONDS[min(offers, len(BACKOFF_SECONDS) - 1)]
    # With `wake` left at 1, the table's stream would pass the job on a second time.
    timer = {"due_at": clock.later(wait), "offers": offers + 1, "recovery": 1, "wake": 0}
    with suppress(Contended):
        backend().table.commit([Write("Update", _address(item), timer, guarded=True, expected=item["rev"])])


def _address(item: Item) -> Address:
    return Address(item["pk"], item["sk"])
