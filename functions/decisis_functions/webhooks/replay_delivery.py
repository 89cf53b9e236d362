from decisis.core.access import Tier
from decisis.core.refusals import NotFound
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.deliveries import Delivery, ReplayedDelivery
from decisis.features.webhooks.history import replay
from decisis.features.webhooks.webhooks import load_webhook
from decisis.store import keys


@route("POST /v1/webhooks/{webhook_id}/deliveries/{delivery_id}/replay", Tier.CONFIGURE)
def handler(call: Call, webhook_id: str, delivery_id: str) -> ReplayedDelivery:
    """Send a delivery again now, with the same id and body."""
    webhook = load_webhook(call.scope, webhook_id)
    delivery = call.scope.get(Delivery, keys.delivery(delivery_id))
    if delivery is None or delivery.subscriber_id != webhook.id:
        raise NotFound("No such delivery.")
    return replay(call.scope, delivery)
