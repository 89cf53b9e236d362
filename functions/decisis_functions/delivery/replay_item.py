from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.deliveries import Delivery, ReplayedDelivery
from decisis.features.webhooks.history import replay
from decisis.store import keys


@route("POST /v1/delivery/items/{delivery_id}/replay", Tier.CONFIGURE)
def handler(call: Call, delivery_id: str) -> ReplayedDelivery:
    """Send any delivery again now, whatever its status, with a fresh schedule of retries."""
    return replay(call.scope, call.scope.require(Delivery, keys.delivery(delivery_id), "delivery"))
