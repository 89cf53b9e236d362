from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.lifecycle.drafts import discard_draft
from decisis.store.pages import Deleted


@route("DELETE /v1/apps/{app_id}/draft", Tier.CONFIGURE, mcp="discard_draft")
def handler(call: AppCall) -> Deleted:
    """Discard the draft, so that dry runs use the active version. `If-Match` guards against a lost edit."""
    return Deleted(id=discard_draft(call.scope, call.app, call.request.headers.get("if-match")).id)
