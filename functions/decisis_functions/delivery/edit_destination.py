from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.destinations import (
    DestinationEdit,
    DestinationView,
    edit_destination,
    load_destination,
)


@route("PUT /v1/delivery/destinations/{destination_id}", Tier.CONFIGURE)
def handler(call: Call, destination_id: str, body: DestinationEdit) -> DestinationView:
    """Change a destination. What the body leaves out stays as it is."""
    destination = load_destination(call.scope, destination_id)
    edit_destination(call.scope, destination, body)
    return destination.view()
