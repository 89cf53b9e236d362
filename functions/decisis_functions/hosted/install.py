from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.http import Reply
from decisis.edge.route import route
from decisis.features.hosted.installing import Bindings, install
from decisis.features.hosted.view import InstallView, install_view


@route("POST /v1/apps/{app_id}/install", Tier.CONFIGURE, status=(201, 200))
def handler(call: AppCall, body: Bindings) -> Reply[InstallView]:
    """Start the install, which then waits for an owner's approval. A repeat answers 200."""
    status = 200 if call.app.install else 201
    install(call.scope, call.app, body)
    return Reply(install_view(call.reader, call.app), status)
