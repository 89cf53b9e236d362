from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.deliveries import DeliveryView, Status
from decisis.features.webhooks.history import delivery_page
from decisis.features.webhooks.webhooks import load_webhook
from decisis.store import keys
from decisis.store.pages import Page, PageQuery


class DeliveriesQuery(PageQuery):
    status: Status | None = None


@route("GET /v1/webhooks/{webhook_id}/deliveries", Tier.CONFIGURE)
def handler(call: View, webhook_id: str, query: DeliveriesQuery) -> Page[DeliveryView]:
    """List a webhook's deliveries with their attempts, newest first."""
    webhook = load_webhook(call.reader, webhook_id)
    return delivery_page(call.reader, keys.deliveries(webhook.id), query, query.status)
