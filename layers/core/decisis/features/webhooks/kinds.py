"""The kinds of subscriber, by the name that is stored with each."""

from collections.abc import Iterator

from pydantic import ConfigDict

from decisis.features.webhooks.bindings import Binding
from decisis.features.webhooks.deliveries import Delivery
from decisis.features.webhooks.subscriber import Subscriber
from decisis.features.webhooks.subscriptions import Subscription
from decisis.features.webhooks.webhooks import Webhook
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record

KINDS: dict[str, type[Subscriber]] = {"webhook": Webhook, "binding": Binding, "subscription": Subscription}


class _AnyKind(Record):
    model_config = ConfigDict(extra="allow")

    kind: str


def all_subscribers(reader: Reader) -> Iterator[Subscriber]:
    """From one query, for reading only."""
    for stored in reader.query(_AnyKind, keys.SUBSCRIBERS):
        if stored.kind in KINDS:
            yield KINDS[stored.kind].model_validate(stored.model_dump())


def subscriber_of(reader: Reader, delivery: Delivery) -> Subscriber | None:
    kind = delivery.subscriber_type
    return reader.get(KINDS[kind], keys.subscribers(kind).at(delivery.subscriber_id))
