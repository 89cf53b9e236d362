from decisis.core.access import Level, Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import AppCall
from decisis.edge.http import Reply
from decisis.edge.route import route
from decisis.features.access.api_keys import require_key
from decisis.features.access.client_grants import GrantedClient, grant


class NewClientGrant(StrictInput):
    key_id: str
    level: Level


@route("POST /v1/apps/{app_id}/clients", Tier.OWNER, status=(201, 200))
def handler(call: AppCall, body: NewClientGrant) -> Reply[GrantedClient]:
    """Let a key call this app. From then on, its grants decide every route that names an app."""
    granted, is_new = grant(call.scope, require_key(call.scope, body.key_id), call.app.id, body.level)
    return Reply(granted, 201 if is_new else 200)
