from decisis.core.access import Tier
from decisis.core.compare.acceptance import AcceptanceSet
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.trust.acceptance import Acceptance, replaced, shown


@route("PUT /v1/apps/{app_id}/acceptance", Tier.OPERATE, mcp="save_acceptance")
def handler(call: AppCall, body: AcceptanceSet) -> Acceptance:
    """Replace the app's acceptance set. One malformed case refuses all of it."""
    stored = replaced(call.reader, call.app, body)
    call.scope.commit(stored)
    return shown(stored)
