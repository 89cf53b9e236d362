from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.storage import keys
from decisis.features.storage.pages import Page, PageQuery
from decisis.features.webhooks.deliveries import DeliveryView, Status
from decisis.features.webhooks.history import delivery_page
from decisis.features.webhooks.webhooks import load_webhook


class DeliveriesQuery(PageQuery):
    status: Status | None = None


@route("GET /v1/webhooks/{webhook_id}/deliveries", Tier.CONFIGURE)
def handler(call: View, webhook_id: str, query: DeliveriesQuery) -> Page[DeliveryView]:
    """List a webhook's deliveries with their attempts, newest first."""
    webhook = load_webhook(call.reader, webhook_id)
    return delivery_page(call.reader, keys.deliveries(webhook.id), query, query.status)
