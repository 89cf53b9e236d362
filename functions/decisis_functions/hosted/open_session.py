from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.hosted.surface import SurfaceSession, open_session


@route("POST /v1/apps/{app_id}/session", Tier.READ, status=201)
def handler(call: AppCall) -> SurfaceSession:
    """Give a signed-in person a 15-minute token for the app's embedded surface."""
    return open_session(call.scope, call.caller, call.app)
