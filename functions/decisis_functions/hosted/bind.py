from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.hosted.installing import Bindings, install
from decisis.features.hosted.models import install_of
from decisis.features.hosted.view import InstallView, install_view


@route("PATCH /v1/apps/{app_id}/install", Tier.CONFIGURE)
def handler(call: AppCall, body: Bindings) -> InstallView:
    """Bind slots to sources. Runs read them only after the next approval."""
    install_of(call.app)
    install(call.scope, call.app, body)
    return install_view(call.reader, call.app)
