from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.deliveries import Delivery, DeliveryDetail
from decisis.store import keys


@route("GET /v1/delivery/items/{delivery_id}", Tier.CONFIGURE)
def handler(call: View, delivery_id: str) -> DeliveryDetail:
    """Read a delivery with its payload, that of a webhook or a subscription too."""
    return call.reader.require(Delivery, keys.delivery(delivery_id), "delivery").detail()
