from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.webhooks import WEBHOOKS, Webhook, WebhookView
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/webhooks", Tier.CONFIGURE)
def handler(call: View, query: PageQuery) -> Page[WebhookView]:
    """List the webhooks, oldest first."""
    webhooks = call.reader.query(Webhook, WEBHOOKS, after=query.after)
    return page(webhooks, query.limit, Webhook.view, lambda webhook: webhook.id)
