from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.hosted.view import InstallView, install_view


@route("GET /v1/apps/{app_id}/install", Tier.READ)
def handler(call: AppView) -> InstallView:
    """Read the install: what is approved, what waits, and how the last fetch went."""
    return install_view(call.reader, call.app)
