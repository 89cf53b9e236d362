from inspect import getdoc

from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.route import route
from decisis.features.events.payloads import PAYLOADS
from decisis.features.webhooks.subscriber import WEBHOOK_EVENTS


class OfferedEvent(Shape):
    event: str
    description: str


class OfferedEvents(Shape):
    data: list[OfferedEvent]


@route("GET /v1/webhooks/events", Tier.CONFIGURE)
def handler() -> OfferedEvents:
    """List the events that a webhook can ask for."""
    offered = [OfferedEvent(event=name, description=getdoc(PAYLOADS[name]) or "") for name in WEBHOOK_EVENTS]
    return OfferedEvents(data=offered)
