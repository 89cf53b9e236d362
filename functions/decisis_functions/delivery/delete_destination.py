from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.bindings import remove_destination
from decisis.features.webhooks.destinations import load_destination
from decisis.store.pages import Deleted


@route("DELETE /v1/delivery/destinations/{destination_id}", Tier.CONFIGURE)
def handler(call: Call, destination_id: str) -> Deleted:
    """Delete a destination that no binding sends to."""
    remove_destination(call.scope, load_destination(call.scope, destination_id))
    return Deleted(id=destination_id)
