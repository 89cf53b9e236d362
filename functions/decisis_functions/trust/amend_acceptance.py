from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, route
from decisis.features.trust.acceptance import Acceptance, shown
from decisis.features.trust.amending import Amendment, amend


@route("PATCH /v1/apps/{app_id}/acceptance", Tier.OPERATE, memory=HEAVY)
def handler(call: AppCall, body: Amendment) -> Acceptance:
    """Add or remove some acceptance cases, or set the tolerance, and leave the rest of the set as it is."""
    return shown(amend(call.scope, call.app, body))
