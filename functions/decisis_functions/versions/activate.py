from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.versions import SavedVersion
from decisis.features.lifecycle.publishing import roll_back


@route("POST /v1/apps/{app_id}/versions/{version}/activate", Tier.CONFIGURE, mcp="roll_back")
def handler(call: AppCall, version: int) -> SavedVersion:
    """Roll back to a version that was once published."""
    return roll_back(call.scope, call.caller, call.app, version)
