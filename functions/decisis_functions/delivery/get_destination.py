from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.destinations import DestinationView, load_destination


@route("GET /v1/delivery/destinations/{destination_id}", Tier.CONFIGURE)
def handler(call: View, destination_id: str) -> DestinationView:
    """Read a destination."""
    return load_destination(call.reader, destination_id).view()
