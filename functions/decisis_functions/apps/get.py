from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.apps.entry import CatalogEntry, entry


@route("GET /v1/apps/{app_id}", Tier.READ, mcp="get_app")
def handler(call: AppView) -> CatalogEntry:
    """Read an app's catalog entry."""
    return entry(call.app)
