from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, route
from decisis.features.lifecycle.readiness import Readiness, readiness


@route("POST /v1/apps/{app_id}/versions/{version}/check", Tier.CONFIGURE, memory=HEAVY)
def handler(call: AppCall, version: int) -> Readiness:
    """Say what publishing this version would refuse and warn of. It may start the gate's backtest."""
    return readiness(call.scope, call.caller, call.app, version)
