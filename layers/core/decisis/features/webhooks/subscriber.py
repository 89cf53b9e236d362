"""What the pipeline needs of anything that receives events."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import AfterValidator, Field

from decisis.core import codec
from decisis.core.refusals import Conflict
from decisis.core.shapes import suggestion
from decisis.features.events.payloads import PAYLOADS, RunSealed
from decisis.features.webhooks import signing
from decisis.features.webhooks.deliveries import Delivery, Kind
from decisis.store import keys
from decisis.store.outbox import Event
from decisis.store.reader import Reader
from decisis.store.records import Change, Record

MAX_OF_A_KIND = 100

WEBHOOK_EVENTS = [name for name in PAYLOADS if name != RunSealed.event_type]


@dataclass(frozen=True)
class Message:
    url: str
    body: bytes = field(repr=False)
    headers: dict[str, str] = field(repr=False)


class Undeliverable(Exception):
    """The subscriber takes nothing at present, so its delivery becomes a dead letter without an attempt."""


class Subscriber(Record):
    kind: Kind
    id: str
    created_at: str

    def key(self) -> keys.Key:
        return keys.subscribers(self.kind).at(self.id)

    @abstractmethod
    def wants(self, event: Event) -> bool: ...

    @abstractmethod
    def message(self, reader: Reader, delivery: Delivery) -> Message:
        """The signed request for the delivery's latest attempt. Raises `Undeliverable`."""

    def refusal_of(self, delivery: Delivery) -> str | None:
        """Why sending it now would only make a dead letter of it."""
        return None

    def after(self, delivery: Delivery) -> list[Change]:
        """What to commit with a delivery whose last attempt has just ended."""
        return []


def webhook_message(url: str, secret: str, event: str, delivery_id: str, at: str, data: object) -> Message:
    """The body holds nothing of the attempt, so every retry sends the same bytes."""
    body = codec.encode({"event": event, "delivery_id": delivery_id, "timestamp": at, "data": data})
    headers = {
        "X-Talonic-Event": event,
        "X-Talonic-Delivery-Id": delivery_id,
        "X-Talonic-Timestamp": at,
        "X-Talonic-Signature": signing.body_signature(secret, body),
    }
    return Message(url, body, headers | signing.standard_headers(secret, delivery_id, body))


def require_room(reader: Reader, kind: str) -> None:
    if reader.count(keys.subscribers(kind)) >= MAX_OF_A_KIND:
        raise Conflict("limit_reached", f"A workspace has at most {MAX_OF_A_KIND} {kind}s. Delete one first.")


def _known(name: str) -> str:
    if name not in PAYLOADS:
        raise ValueError(f"there is no event '{name[:100]}'.{suggestion(name, list(PAYLOADS))}")
    return name


def _for_webhooks(name: str) -> str:
    if name not in WEBHOOK_EVENTS:
        raise ValueError(f"{name} is sent by Delivery only. Subscribe with POST /v1/delivery/bindings.")
    return name


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


EventType = Annotated[str, AfterValidator(_known), Field(examples=WEBHOOK_EVENTS[:1])]
WebhookEvents = Annotated[
    list[Annotated[EventType, AfterValidator(_for_webhooks)]], Field(min_length=1), AfterValidator(_distinct)
]
