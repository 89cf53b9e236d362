from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import Role, route
from decisis.features.hosted.installing import uninstall
from decisis.store.pages import Deleted


@route("DELETE /v1/apps/{app_id}/install", Tier.CONFIGURE, role=Role.RUNNER)
def handler(call: AppCall) -> Deleted:
    """Uninstall: end the approval, the grants, the service key, the subscription and the refreshing."""
    uninstall(call.scope, call.app)
    return Deleted(id=call.app.id)
