from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import Role, route
from decisis.features.access.api_keys import require_key
from decisis.features.hosted.suspension import revoke_key
from decisis.store.pages import Deleted


@route("DELETE /v1/account/keys/{key_id}", Tier.OWNER, role=Role.RUNNER)
def handler(call: Call, key_id: str) -> Deleted:
    """Revoke a key. Its next request is refused, and a service key's install is suspended."""
    key = require_key(call.scope, key_id)
    revoke_key(call.scope, key)
    return Deleted(id=key.id)
