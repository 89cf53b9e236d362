"""An installed app's subscription: that app's events to its own endpoint, signed like a webhook's.

Its id is the app's. These functions return changes, for the install to commit with its own.
"""

from collections.abc import Sequence
from typing import Literal

from decisis import clock
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import InstallSuspended, SubscriptionSuspended
from decisis.features.webhooks.deliveries import Delivery, Kind, Result
from decisis.features.webhooks.posting import post
from decisis.features.webhooks.subscriber import Message, Subscriber, Undeliverable, webhook_message
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.outbox import Event
from decisis.store.reader import Reader
from decisis.store.records import Change, Remove

SUBSCRIPTIONS = keys.subscribers("subscription")
MAX_FAILURES = 5
VERIFY_EVENT = "app.subscription.verify"
VERIFY_SECONDS = 10


class Subscription(Subscriber):
    kind: Kind = "subscription"
    app: str
    endpoint: str
    events: list[str]
    encrypted_secret: str
    status: Literal["active", "paused", "suspended"] = "active"
    """`paused` by the workspace, or `suspended` by its failures."""
    failures: int = 0
    """Deliveries in a row that ended as dead letters."""

    def wants(self, event: Event) -> bool:
        """An act always gets its delivery, which waits for the install or becomes a dead letter."""
        is_due = event.act_of is not None or self._takes(event.type)
        return event.data.get("app_id") == self.id and event.type in self.events and is_due

    def refusal_of(self, delivery: Delivery) -> str | None:
        waits_for_install = delivery.act_of and self.status == "paused"
        taken = waits_for_install or self._takes(delivery.event_type)
        return None if taken else f"The subscription is {self.status}."

    def message(self, reader: Reader, delivery: Delivery) -> Message:
        if not self._takes(delivery.event_type):
            raise Undeliverable(f"The subscription is {self.status}.")
        return self.signed(reader, delivery.event_type, delivery.id, delivery.created_at, delivery.data)

    def signed(self, reader: Reader, event: str, delivery_id: str, at: str, data: object) -> Message:
        secret = backend().keys.decrypt(reader.workspace_id, self.encrypted_secret)
        return webhook_message(self.endpoint, secret, event, delivery_id, at, data)

    def after(self, delivery: Delivery) -> list[Change]:
        failures = self.failures + 1 if delivery.status == "dead" else 0
        if self.status != "active" or failures == self.failures:
            return []
        self.failures = failures
        if failures < MAX_FAILURES:
            return [self]
        self.status = "suspended"
        notice = SubscriptionSuspended(
            app_id=self.id, app=self.app, endpoint=self.endpoint, failures=failures
        )
        return [self, emit(notice)]

    def _takes(self, event_type: str) -> bool:
        # A pause is committed with the event that announces it, which the app must still hear.
        announces_pause = self.status == "paused" and event_type == InstallSuspended.event_type
        return self.status == "active" or announces_pause


def find_subscription(reader: Reader, app_id: str) -> Subscription | None:
    return reader.get(Subscription, SUBSCRIPTIONS.at(app_id))


def subscribed(
    reader: Reader, app_id: str, slug: str, endpoint: str, events: Sequence[str], secret: str | None
) -> list[Change]:
    """Create it, or point it elsewhere and make it active. Only an existing one can go without `secret`."""
    subscription = find_subscription(reader, app_id)
    if subscription:
        subscription.endpoint, subscription.events = endpoint, list(events)
        subscription.status, subscription.failures = "active", 0
        if secret:
            subscription.encrypted_secret = backend().keys.encrypt(reader.workspace_id, secret)
        return [subscription]
    if not secret:
        raise ValueError("A new subscription needs a secret.")
    created = Subscription(
        id=app_id,
        app=slug,
        endpoint=endpoint,
        events=list(events),
        created_at=clock.now(),
        encrypted_secret=backend().keys.encrypt(reader.workspace_id, secret),
    )
    return [created]


def rekeyed(reader: Reader, app_id: str, secret: str) -> list[Change]:
    return _changed(reader, app_id, encrypted_secret=backend().keys.encrypt(reader.workspace_id, secret))


def paused(reader: Reader, app_id: str) -> list[Change]:
    return _changed(reader, app_id, status="paused")


def resumed(reader: Reader, app_id: str) -> list[Change]:
    """End a pause or a suspension."""
    return _changed(reader, app_id, status="active", failures=0)


def removed(reader: Reader, app_id: str) -> list[Change]:
    subscription = find_subscription(reader, app_id)
    return [Remove(subscription)] if subscription else []


def verify(reader: Reader, subscription: Subscription) -> Result:
    """Send one signed request now, whatever the status. Nothing is stored or retried."""
    data = {"app_id": subscription.id, "app": subscription.app, "events": subscription.events}
    return post(subscription.signed(reader, VERIFY_EVENT, clock.new_id(), clock.now(), data), VERIFY_SECONDS)


def _changed(reader: Reader, app_id: str, **values: object) -> list[Change]:
    subscription = find_subscription(reader, app_id)
    return [subscription.model_copy(update=values)] if subscription else []
