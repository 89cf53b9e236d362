from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.api_keys import require_key
from decisis.features.storage.pages import Deleted


@route("DELETE /v1/account/keys/{key_id}", Tier.OWNER)
def handler(call: Call, key_id: str) -> Deleted:
    """Revoke a key. Its next request is refused."""
    key = require_key(call.scope, key_id)
    key.revoke()
    call.scope.commit(key)
    return Deleted(id=key.id)
