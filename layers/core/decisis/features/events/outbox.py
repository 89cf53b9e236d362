"""An event is committed with the change that it reports, and stays here until its deliveries exist."""

from typing import Any

from decisis import clock
from decisis.features.events.payloads import Payload
from decisis.store import keys
from decisis.store.records import Record, Timer, Wake

TIMER = "event"
_RESEND_SECONDS = 120


class Event(Record):
    id: str
    type: str
    at: str
    data: dict[str, Any]

    def key(self) -> keys.Key:
        return keys.outbox(self.id)

    def timer(self) -> Timer:
        return Timer(TIMER, clock.later(_RESEND_SECONDS), recovery=True)


def emit(payload: Payload) -> Wake:
    """The change that sends an event. It is committed once, so its id never varies."""
    return Wake(Event(id=clock.new_id(), type=payload.event_type, at=clock.now(), data=payload.model_dump()))
