from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.webhooks import WebhookEdit, WebhookView, edit_webhook, load_webhook


@route("PATCH /v1/webhooks/{webhook_id}", Tier.CONFIGURE)
def handler(call: Call, webhook_id: str, body: WebhookEdit) -> WebhookView:
    """Change a webhook. What the body leaves out stays as it is."""
    webhook = load_webhook(call.scope, webhook_id)
    edit_webhook(call.scope, webhook, body)
    return webhook.view()
