from typing import Literal

from pydantic import Field

from decisis.core.access import Level, Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.api_keys import ApiKey, Expiry, shown
from decisis.features.access.client_grants import new_grant
from decisis.features.access.credentials import issue
from decisis.features.access.people import Name
from decisis.features.apps.catalog import load_app, resolve_app_id


class AppGrant(StrictInput):
    app_id: str
    level: Level


class NewKey(StrictInput):
    name: Name
    scopes: list[Literal["read", "write"]]
    grants: list[AppGrant] = Field(default_factory=list, max_length=100)
    expires_at: Expiry | None = None


class CreatedKey(ApiKey):
    key: str


@route("POST /v1/account/keys", Tier.OWNER, status=201)
def handler(call: Call, body: NewKey) -> CreatedKey:
    """Create a key. It is shown only here. With `grants` and no scopes, it reaches those apps alone."""
    reader = call.reader
    wanted = {(load_app(reader, resolve_app_id(reader, each.app_id)).id, each.level) for each in body.grants}
    token, key = issue(
        "key",
        body.name,
        workspace_id=call.scope.workspace_id,
        scopes=sorted(set(body.scopes)),
        grants=[new_grant(*each) for each in sorted(wanted)],
        expires_at=body.expires_at,
    )
    call.scope.commit(key)
    return CreatedKey(**shown(key).model_dump(), key=token)
