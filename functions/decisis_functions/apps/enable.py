from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.entry import CatalogEntry, entry
from decisis.features.lifecycle.switch import enable


@route("POST /v1/apps/{app_id}/enable", Tier.CONFIGURE, mcp="enable_app")
def handler(call: AppCall) -> CatalogEntry:
    """Let the active version take live runs."""
    enable(call.scope, call.app)
    return entry(call.app)
