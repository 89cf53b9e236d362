from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, route
from decisis.features.apps.versions import SavedVersion
from decisis.features.lifecycle.drafts import require_unchanged
from decisis.features.lifecycle.publishing import Override, publish


@route(
    "POST /v1/apps/{app_id}/versions/{version}/publish", Tier.CONFIGURE, memory=HEAVY, mcp="publish_version"
)
def handler(call: AppCall, version: int, body: Override) -> SavedVersion:
    """Make the draft, or an approved fetched version, active if it passes the gate. This enables nothing."""
    if call.app.manifest_url is None:  # A fetched version never changes.
        require_unchanged(call.app, call.request.headers.get("if-match"))
    return publish(call.scope, call.caller, call.app, version, body)
