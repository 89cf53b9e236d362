from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import Role, route
from decisis.features.hosted.verification import Verification, verify_subscription


@route("POST /v1/apps/{app_id}/install/verify-subscriptions", Tier.OWNER, role=Role.RUNNER)
def handler(call: AppCall) -> Verification:
    """Send the endpoint one signed request. A success ends a suspension that its failures caused."""
    return verify_subscription(call.scope, call.app)
