"""Which keys may call an app. A grant is a row of its key, and a revoked one stays there."""

from pydantic import Field

from decisis import clock
from decisis.core.access import Level
from decisis.core.refusals import Conflict, Invalid, NotFound
from decisis.core.shapes import Shape
from decisis.features.access.api_keys import all_keys
from decisis.features.access.credentials import ClientGrant, Credential
from decisis.store.reader import Reader
from decisis.store.scope import Scope


class AppClient(Shape):
    id: str
    app_id: str
    key_id: str
    key_name: str
    masked_prefix: str
    level: Level
    created_at: str


class GrantedClient(AppClient):
    warnings: list[str] = Field(default_factory=list)


def shown(key: Credential, grant: ClientGrant) -> AppClient:
    of_key = {"key_id": key.id, "key_name": key.name, "masked_prefix": key.masked_prefix}
    return AppClient.model_validate(grant.model_dump() | of_key)


def is_grantable(key: Credential) -> bool:
    return key.kind == "key" and key.status == "active"


def clients_of(reader: Reader, app_id: str) -> list[tuple[Credential, ClientGrant]]:
    """The grants that admit a caller today, oldest first."""
    keys = filter(is_grantable, all_keys(reader))
    pairs = [(key, grant) for key in keys for grant in key.live_grants if grant.app_id == app_id]
    return sorted(pairs, key=lambda pair: pair[1].id)


def new_grant(app_id: str, level: Level) -> ClientGrant:
    return ClientGrant(id=clock.new_id(), app_id=app_id, level=level, created_at=clock.now())


def grant(scope: Scope, key: Credential, app_id: str, level: Level) -> tuple[GrantedClient, bool]:
    """The grant, and whether it is new. Granting the same again changes nothing."""
    if key.kind != "key":
        raise Invalid("invalid_request", "key_id: a service key gets its grants from its app's install.")
    if key.status != "active":
        raise Conflict("key_not_active", f"key_id: this key is {key.status}.")
    held = next((each for each in key.live_grants if (each.app_id, each.level) == (app_id, level)), None)
    row = held or new_grant(app_id, level)
    if not held:
        key.grants = [*(each for each in key.grants if (each.app_id, each.level) != (app_id, level)), row]
        scope.commit(key)
    return GrantedClient(**shown(key, row).model_dump(), warnings=_warnings(key)), not held


def revoke_grant(scope: Scope, app_id: str, grant_id: str) -> None:
    for key in all_keys(scope):
        for row in key.grants:
            if (row.app_id, row.id) == (app_id, grant_id):
                row.revoked_at = row.revoked_at or clock.now()
                return scope.commit(key)
    raise NotFound("No such grant.")


def _warnings(key: Credential) -> list[str]:
    if not key.scopes:
        return []
    return [
        f"Routes with no app id in the path still follow this key's scopes ({', '.join(key.scopes)}). "
        "To confine a key to its apps, create it with no scopes."
    ]
