"""Turn an event of the outbox into one delivery for each subscriber that wants it."""

from decisis import clock
from decisis.features.webhooks.deliveries import Delivery
from decisis.features.webhooks.kinds import all_subscribers
from decisis.features.webhooks.subscriber import Subscriber
from decisis.ports.table import MAX_WRITES
from decisis.store.outbox import Event
from decisis.store.records import Change, Remove, Wake
from decisis.store.scope import Scope

_A_COMMIT = MAX_WRITES // 6  # A new delivery is an item, up to three listings and two counters.


def dispatch(scope: Scope, event: Event) -> None:
    """The event goes last, so a dispatch that dies halfway is run again and makes what is missing."""
    wanted = [
        _delivery(event, subscriber)
        for subscriber in all_subscribers(scope)
        if subscriber.created_at <= event.at and subscriber.wants(event)
    ]
    made = {delivery.id for delivery in scope.get_many(Delivery, [each.key() for each in wanted])}
    changes: list[Change] = [*(Wake(each) for each in wanted if each.id not in made), Remove(event)]
    for start in range(0, len(changes), _A_COMMIT):
        scope.commit(*changes[start : start + _A_COMMIT])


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
