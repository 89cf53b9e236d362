from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.destinations import CreatedDestination, NewDestination, create_destination
from decisis.store.receipts import Once


@route("POST /v1/delivery/destinations", Tier.CONFIGURE, status=201)
def handler(call: Call, body: NewDestination, once: Once) -> CreatedDestination:
    """Add a place for bindings to send to. Without a signing secret, one is made and shown this once."""
    return create_destination(call.scope, body, once)
