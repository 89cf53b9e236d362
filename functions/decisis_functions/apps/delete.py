from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import Role, route
from decisis.features.hosted.installing import unhosted
from decisis.features.lifecycle.switch import delete
from decisis.store.pages import Deleted


@route("DELETE /v1/apps/{app_id}", Tier.OWNER, role=Role.RUNNER)
def handler(call: AppCall) -> Deleted:
    """Delete an app. Its runs and records stay readable."""
    delete(call.scope, call.app, *unhosted(call.reader, call.app))
    return Deleted(id=call.app.id)
