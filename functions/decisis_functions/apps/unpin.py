from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.catalog import saved
from decisis.features.apps.entry import CatalogEntry, entry


@route("POST /v1/apps/{app_id}/unpin", Tier.OPERATE)
def handler(call: AppCall) -> CatalogEntry:
    """Take the app off the workspace's navigation."""
    call.app.nav_pinned_at = None
    call.scope.commit(*saved(call.scope, call.app))
    return entry(call.app)
