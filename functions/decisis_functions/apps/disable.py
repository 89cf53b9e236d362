from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import Role, route
from decisis.features.apps.entry import CatalogEntry, entry
from decisis.features.lifecycle.switch import disable


@route("POST /v1/apps/{app_id}/disable", Tier.OPERATE, role=Role.RUNNER, mcp="disable_app")
def handler(call: AppCall) -> CatalogEntry:
    """The kill switch: stop live runs, triggers and acts, and cancel queued runs and open tasks."""
    disable(call.scope, call.app)
    return entry(call.app)
