from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.hosted.refresh import Refreshed, refresh


@route("POST /v1/apps/{app_id}/refresh", Tier.CONFIGURE)
def handler(call: AppCall) -> Refreshed:
    """Fetch the manifest now. Changed content becomes a `fetched` version, and nothing is activated."""
    return refresh(call.scope, call.app)
