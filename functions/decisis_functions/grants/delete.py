from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.reads.grants import revoke
from decisis.store.pages import Deleted


@route("DELETE /v1/apps/{app_id}/grants/{grant_id}", Tier.OWNER)
def handler(call: AppCall, grant_id: str) -> Deleted:
    """Revoke a grant. The next run that rests on it fails."""
    revoke(call.app, grant_id)
    call.scope.commit(call.app)
    return Deleted(id=grant_id)
