from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.trust.acceptance import Acceptance, shown, stored_set


@route("GET /v1/apps/{app_id}/acceptance", Tier.READ, mcp="get_acceptance")
def handler(call: AppView) -> Acceptance:
    """Read the app's acceptance set, which is null until one is saved."""
    return shown(stored_set(call.reader, call.app))
