from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.webhooks import load_webhook
from decisis.store.pages import Deleted
from decisis.store.records import Remove


@route("DELETE /v1/webhooks/{webhook_id}", Tier.CONFIGURE)
def handler(call: Call, webhook_id: str) -> Deleted:
    """Delete a webhook. Its waiting deliveries are not sent."""
    call.scope.commit(Remove(load_webhook(call.scope, webhook_id)))
    return Deleted(id=webhook_id)
