from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.webhooks import WebhookView, load_webhook


@route("GET /v1/webhooks/{webhook_id}", Tier.CONFIGURE)
def handler(call: View, webhook_id: str) -> WebhookView:
    """Read a webhook."""
    return load_webhook(call.reader, webhook_id).view()
