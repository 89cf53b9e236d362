from typing import Literal

from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.api_keys import ApiKey, Expiry, shown
from decisis.features.access.credentials import issue
from decisis.features.access.people import Name


class NewKey(StrictInput):
    name: Name
    scopes: list[Literal["read", "write"]]
    expires_at: Expiry | None = None


class CreatedKey(ApiKey):
    key: str


@route("POST /v1/account/keys", Tier.OWNER, status=201)
def handler(call: Call, body: NewKey) -> CreatedKey:
    """Create a key. It is shown only here."""
    token, key = issue(
        "key",
        body.name,
        workspace_id=call.scope.workspace_id,
        scopes=sorted(set(body.scopes)),
        expires_at=body.expires_at,
    )
    call.scope.commit(key)
    return CreatedKey(**shown(key).model_dump(), key=token)
