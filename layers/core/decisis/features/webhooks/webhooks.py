"""A webhook: a URL that gets the events it lists."""

from pydantic import Field

from decisis import clock
from decisis.core.shapes import Shape, StrictInput
from decisis.features.webhooks.deliveries import Delivery, Kind
from decisis.features.webhooks.signing import Secret, new_secret
from decisis.features.webhooks.subscriber import (
    Message,
    Subscriber,
    Undeliverable,
    WebhookEvents,
    require_room,
    webhook_message,
)
from decisis.outbound.guard import check_url
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.outbox import Event
from decisis.store.reader import Reader
from decisis.store.receipts import Once
from decisis.store.scope import Scope

WEBHOOKS = keys.subscribers("webhook")


class NewWebhook(StrictInput):
    url: str
    events: WebhookEvents
    secret: Secret | None = None
    is_active: bool = True


class WebhookEdit(StrictInput):
    url: str | None = None
    events: WebhookEvents | None = None
    secret: Secret | None = None
    is_active: bool | None = None


class WebhookView(Shape):
    id: str
    url: str
    events: list[str]
    is_active: bool
    created_at: str
    updated_at: str


class CreatedWebhook(WebhookView):
    secret: str | None = Field(default=None, exclude_if=lambda secret: secret is None)
    """Only when Decisis made it, and only in this answer."""


class Webhook(Subscriber, WebhookView):
    kind: Kind = "webhook"
    encrypted_secret: str

    def view(self) -> WebhookView:
        return WebhookView.model_validate(self.model_dump())

    def wants(self, event: Event) -> bool:
        return self.is_active and event.type in self.events

    def refusal_of(self, delivery: Delivery) -> str | None:
        return None if self.is_active else "The webhook is not active."

    def message(self, reader: Reader, delivery: Delivery) -> Message:
        if cause := self.refusal_of(delivery):
            raise Undeliverable(cause)
        secret = backend().keys.decrypt(reader.workspace_id, self.encrypted_secret)
        return webhook_message(
            self.url, secret, delivery.event_type, delivery.id, delivery.created_at, delivery.data
        )


def load_webhook(reader: Reader, webhook_id: str) -> Webhook:
    return reader.require(Webhook, WEBHOOKS.at(webhook_id), "webhook")


def create_webhook(scope: Scope, given: NewWebhook, once: Once) -> CreatedWebhook:
    check_url(given.url, "url")
    require_room(scope, "webhook")
    secret, now = given.secret or new_secret(), clock.now()
    webhook = Webhook(
        id=clock.new_id(),
        created_at=now,
        updated_at=now,
        encrypted_secret=backend().keys.encrypt(scope.workspace_id, secret),
        **given.model_dump(exclude={"secret"}),
    )
    scope.commit(webhook, once.receipt(webhook.view()))
    return CreatedWebhook(**webhook.view().model_dump(), secret=None if given.secret else secret)


def edit_webhook(scope: Scope, webhook: Webhook, edit: WebhookEdit) -> None:
    if edit.url is not None:
        check_url(edit.url, "url")
        webhook.url = edit.url
    if edit.secret:
        webhook.encrypted_secret = backend().keys.encrypt(scope.workspace_id, edit.secret)
    if edit.is_active is not None:
        webhook.is_active = edit.is_active
    webhook.events = edit.events or webhook.events
    webhook.updated_at = clock.now()
    scope.commit(webhook)
