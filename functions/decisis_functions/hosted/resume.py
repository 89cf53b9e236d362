from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.hosted.suspension import resume
from decisis.features.hosted.view import InstallWithSecrets


@route("POST /v1/apps/{app_id}/install/resume", Tier.OWNER)
def handler(call: AppCall) -> InstallWithSecrets:
    """End a suspension. If the service key was revoked, the answer shows a new one."""
    return resume(call.scope, call.app)
