"""How a use case announces what it did."""

from decisis import clock
from decisis.features.events.payloads import ActionExecute, Payload
from decisis.store.outbox import Event
from decisis.store.records import Wake


def emit(payload: Payload) -> Wake:
    """The change that sends an event. It is committed once, so its id never varies."""
    event = Event(id=clock.new_id(), type=payload.event_type, at=clock.now(), data=payload.model_dump())
    event.act_of = payload.app_id if isinstance(payload, ActionExecute) else None
    return Wake(event)
