from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, Role, route
from decisis.features.hosted.approval import Approval, approve
from decisis.features.hosted.view import InstallWithSecrets


@route("POST /v1/apps/{app_id}/install/approve", Tier.OWNER, role=Role.RUNNER, memory=HEAVY)
def handler(call: AppCall, body: Approval) -> InstallWithSecrets:
    """Grant what the version asks, publish it and enable the app. The first approval shows the secrets."""
    return approve(call.scope, call.caller, call.app, body)
