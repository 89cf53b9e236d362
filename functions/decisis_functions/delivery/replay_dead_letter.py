from decisis.core.access import Tier
from decisis.core.refusals import NotFound
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.deliveries import Delivery, ReplayedDelivery
from decisis.features.webhooks.history import replay
from decisis.store import keys


@route("POST /v1/delivery/dlq/{delivery_id}/replay", Tier.CONFIGURE)
def handler(call: Call, delivery_id: str) -> ReplayedDelivery:
    """Take a dead letter off the list and send it again, with a fresh schedule of retries."""
    delivery = call.scope.get(Delivery, keys.delivery(delivery_id))
    if delivery is None or delivery.status != "dead":
        raise NotFound("No such dead letter.")
    return replay(call.scope, delivery)
