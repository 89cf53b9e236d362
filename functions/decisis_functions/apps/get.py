from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.apps.entry import Entry, entry


@route("GET /v1/apps/{app_id}", Tier.READ, mcp="get_app")
def handler(call: AppView) -> Entry:
    """Read an app's catalog entry."""
    return entry(call.app)
