from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import Role, route
from decisis.features.hosted.suspension import suspend
from decisis.features.hosted.view import InstallView, install_view


@route("POST /v1/apps/{app_id}/install/suspend", Tier.OWNER, role=Role.RUNNER)
def handler(call: AppCall) -> InstallView:
    """Stop the app until an owner resumes it: cancel waiting runs, and pause acts and events."""
    suspend(call.scope, call.app, "suspended_by_workspace")
    return install_view(call.reader, call.app)
