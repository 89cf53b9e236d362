"""A Delivery binding: events of one type, narrowed by `match`, go to one destination."""

from typing import Any, Self

from pydantic import Field, model_validator

from decisis import clock
from decisis.core import codec
from decisis.core.refusals import Conflict, Invalid
from decisis.core.shapes import Shape, StrictInput, suggestion
from decisis.features.events.payloads import PAYLOADS
from decisis.features.webhooks import signing
from decisis.features.webhooks.deliveries import Delivery, Kind
from decisis.features.webhooks.destinations import DESTINATIONS, Destination, Name, load_destination
from decisis.features.webhooks.subscriber import EventType, Message, Subscriber, require_room
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.outbox import Event
from decisis.store.reader import Reader
from decisis.store.receipts import Once
from decisis.store.records import Change, Remove
from decisis.store.scope import Scope

BINDINGS = keys.subscribers("binding")
MAX_MATCH_BYTES = 2000


class GivenFilter(StrictInput):
    event_type: EventType
    match: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _can_match(self) -> Self:
        if len(codec.encode(self.match)) > MAX_MATCH_BYTES:
            raise ValueError(f"match is past the limit of {MAX_MATCH_BYTES:,} bytes")
        known = list(PAYLOADS[self.event_type].model_fields)
        for name in self.match:
            if name not in known:
                raise ValueError(f"{self.event_type} has no key '{name}' to match.{suggestion(name, known)}")
        return self


class NewBinding(StrictInput):
    name: Name
    signal_filter: GivenFilter
    destination_id: str


class BindingEdit(StrictInput):
    name: Name | None = None
    signal_filter: GivenFilter | None = None
    destination_id: str | None = None


class SignalFilter(Shape):
    event_type: str
    match: dict[str, Any]


class BindingView(Shape):
    id: str
    name: str
    signal_filter: SignalFilter
    destination_id: str
    created_at: str
    updated_at: str


class Binding(Subscriber, BindingView):
    kind: Kind = "binding"

    def view(self) -> BindingView:
        return BindingView.model_validate(self.model_dump())

    def wants(self, event: Event) -> bool:
        match = self.signal_filter.match
        # Compared as JSON, where 1.0 is 1 and true is not.
        found = codec.canonical({name: event.data.get(name) for name in match})
        return event.type == self.signal_filter.event_type and found == codec.canonical(match)

    def message(self, reader: Reader, delivery: Delivery) -> Message:
        destination = load_destination(reader, self.destination_id)
        attempt = delivery.attempts[-1]
        event = {
            "event_type": delivery.event_type,
            "event_id": delivery.event_id,
            "binding_id": self.id,
            "idempotency_key": delivery.id,
            "attempt": attempt.attempt,
            "delivered_at": attempt.at,
        }
        body = codec.encode({"event": event, "payload": delivery.data})
        secret = backend().keys.decrypt(reader.workspace_id, destination.encrypted_secret)
        headers = {
            "X-Talonic-Event": delivery.event_type,
            "X-Talonic-Delivery-Id": delivery.id,
            "X-Talonic-Signature": signing.timed_signature(secret, body),
        }
        return Message(destination.config.url, body, destination.headers(reader.workspace_id) | headers)


def load_binding(reader: Reader, binding_id: str) -> Binding:
    return reader.require(Binding, BINDINGS.at(binding_id), "binding")


def create_binding(scope: Scope, given: NewBinding, once: Once) -> Binding:
    require_room(scope, "binding")
    now = clock.now()
    binding = Binding(id=clock.new_id(), created_at=now, updated_at=now, **given.model_dump())
    _save(scope, binding, once.receipt(binding.view()))
    return binding


def edit_binding(scope: Scope, binding: Binding, edit: BindingEdit) -> None:
    if edit.signal_filter:
        binding.signal_filter = SignalFilter(**edit.signal_filter.model_dump())
    if edit.destination_id is not None:
        binding.destination_id = edit.destination_id
    binding.name = edit.name or binding.name
    binding.updated_at = clock.now()
    _save(scope, binding)


def remove_destination(scope: Scope, destination: Destination) -> None:
    for binding in scope.query(Binding, BINDINGS):
        if binding.destination_id == destination.id:
            message = f"The binding '{binding.name}' sends to this destination. Delete or change it first."
            raise Conflict("destination_in_use", message, binding_id=binding.id)
    scope.commit(Remove(destination))


def _save(scope: Scope, binding: Binding, *along: Change | None) -> None:
    destination = scope.get(Destination, DESTINATIONS.at(binding.destination_id))
    if destination is None:
        raise Invalid("invalid_request", "destination_id: there is no such destination.")
    # The destination's new revision stops a removal that has not seen this binding.
    scope.commit(binding, destination, *along)
