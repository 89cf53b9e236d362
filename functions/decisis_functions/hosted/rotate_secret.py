from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.hosted.credentials import Rotation, rotate
from decisis.features.hosted.view import InstallWithSecrets


@route("POST /v1/apps/{app_id}/install/rotate-secret", Tier.OWNER)
def handler(call: AppCall, body: Rotation) -> InstallWithSecrets:
    """Replace the signing secret and, if asked, the service key. The old ones end at once."""
    return rotate(call.scope, call.app, body)
