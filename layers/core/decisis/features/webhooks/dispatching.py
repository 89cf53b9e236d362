"""Turn events of the outbox into one delivery for each subscriber that wants them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from decisis import clock
from decisis.features.events.payloads import RunSealed
from decisis.features.log.sequencer import leaves_seen_to
from decisis.features.webhooks.deliveries import Delivery
from decisis.features.webhooks.kinds import all_subscribers
from decisis.features.webhooks.subscriber import Subscriber
from decisis.ports.table import MAX_WRITES
from decisis.store.backend import backend
from decisis.store.outbox import Event
from decisis.store.reader import record_in, workspace_of
from decisis.store.records import Change, Remove, Wake, most_writes
from decisis.store.scope import Scope
from decisis.store.timers import Job


def dispatch(jobs: Sequence[Job]) -> None:
    """An event never changes, so its job holds for as long as it is in the outbox."""
    waiting: defaultdict[str, list[Event]] = defaultdict(list)
    items = backend().table.get_many([job.address for job in jobs])
    for address in sorted(items):  # Ids sort by time.
        waiting[workspace_of(address)].append(record_in(Event, items[address]))
    for workspace_id, events in waiting.items():
        scope = Scope(workspace_id)
        seals = any(event.type == RunSealed.event_type for event in events)
        # In the first commit, so that no event goes while its leaf is left without a job.
        for changes in _in_commits(leaves_seen_to(scope) if seals else [], _changes(scope, events)):
            scope.commit(*changes)


def _changes(scope: Scope, events: Sequence[Event]) -> Iterator[Change]:
    """An event goes after its deliveries, so a dispatch that dies halfway later makes what is missing."""
    subscribers = list(all_subscribers(scope))
    wanted = [
        [_delivery(event, each) for each in subscribers if each.created_at <= event.at and each.wants(event)]
        for event in events
    ]
    made = {each.id for each in scope.get_many(Delivery, [each.key() for some in wanted for each in some])}
    for event, deliveries in zip(events, wanted, strict=True):
        yield from (Wake(each) for each in deliveries if each.id not in made)
        yield Remove(event)


def _in_commits(first: list[Change], changes: Iterator[Change]) -> Iterator[list[Change]]:
    """`first` stays together."""
    commit, room = list(first), MAX_WRITES - sum(map(most_writes, first))
    for change in changes:
        if (writes := most_writes(change)) > room:
            yield commit
            commit, room = [], MAX_WRITES
        commit.append(change)
        room -= writes
    yield commit


def _delivery(event: Event, subscriber: Subscriber) -> Delivery:
    return Delivery(
        id=clock.derived_id("delivery", event.id, subscriber.id),
        subscriber_type=subscriber.kind,
        subscriber_id=subscriber.id,
        event_id=event.id,
        event_type=event.type,
        created_at=event.at,
        data=event.data,
    )
