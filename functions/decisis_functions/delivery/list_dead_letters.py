from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.deliveries import DEAD_LETTERS, DeliveryView
from decisis.features.webhooks.history import delivery_page
from decisis.store.pages import Page, PageQuery


@route("GET /v1/delivery/dlq", Tier.CONFIGURE)
def handler(call: View, query: PageQuery) -> Page[DeliveryView]:
    """List the deliveries that were given up, those of webhooks and subscriptions too, newest first."""
    return delivery_page(call.reader, DEAD_LETTERS, query)
