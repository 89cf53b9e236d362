from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.webhooks import CreatedWebhook, NewWebhook, create_webhook
from decisis.store.receipts import Once


@route("POST /v1/webhooks", Tier.CONFIGURE, status=201)
def handler(call: Call, body: NewWebhook, once: Once) -> CreatedWebhook:
    """Send events to a URL. Without a secret, one is made and shown this once."""
    return create_webhook(call.scope, body, once)
