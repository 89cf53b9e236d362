from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.access.client_grants import revoke_grant
from decisis.store.pages import Deleted


@route("DELETE /v1/apps/{app_id}/clients/{grant_id}", Tier.OWNER)
def handler(call: AppCall, grant_id: str) -> Deleted:
    """Revoke a grant. The key does not fall back to its scopes."""
    revoke_grant(call.scope, call.app.id, grant_id)
    return Deleted(id=grant_id)
