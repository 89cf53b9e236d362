from decisis import clock
from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.catalog import saved
from decisis.features.apps.entry import CatalogEntry, entry


@route("POST /v1/apps/{app_id}/pin", Tier.OPERATE)
def handler(call: AppCall) -> CatalogEntry:
    """Pin the app to the workspace's navigation."""
    call.app.nav_pinned_at = call.app.nav_pinned_at or clock.now()
    call.scope.commit(*saved(call.scope, call.app))
    return entry(call.app)
