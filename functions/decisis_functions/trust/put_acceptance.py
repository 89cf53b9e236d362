from decisis.core.access import Tier
from decisis.core.compare.acceptance import AcceptanceSet
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, route
from decisis.features.trust.acceptance import Acceptance, replace_set, shown


@route("PUT /v1/apps/{app_id}/acceptance", Tier.OPERATE, memory=HEAVY, mcp="save_acceptance")
def handler(call: AppCall, body: AcceptanceSet) -> Acceptance:
    """Replace the app's acceptance set, and pin each new case to a run. No cases clear it.

    One malformed case refuses all of it.
    """
    return shown(replace_set(call.scope, call.app, body))
