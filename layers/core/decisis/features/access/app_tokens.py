"""The two tokens that are confined to one hosted app. Each function returns what the caller commits."""

from collections.abc import Sequence

from decisis import clock
from decisis.core.access import Caller
from decisis.core.refusals import Forbidden
from decisis.features.access.api_keys import find_key
from decisis.features.access.credentials import Credential, Issued, issue
from decisis.store.reader import Reader

SURFACE_SECONDS = 900


def service_key(workspace_id: str, app_id: str, name: str, scopes: Sequence[str]) -> Issued:
    """Keep `credential.id`, by which the key is revoked."""
    return issue("service", name, workspace_id=workspace_id, app_id=app_id, scopes=list(scopes))


def revoked_service_key(reader: Reader, key_id: str) -> Credential | None:
    key = find_key(reader, key_id)
    if key:
        key.revoke()
    return key


def surface_token(person: Caller, app_id: str, scopes: Sequence[str], origins: Sequence[str]) -> Issued:
    """Only a session gets one: a surface token that could ask for the next would never expire."""
    if person.kind != "session" or person.user_id is None:
        raise Forbidden("session_required", "A surface token is issued only to a person's session.")
    return issue(
        "surface",
        person.label,
        workspace_id=person.workspace_id,
        user_id=person.user_id,
        app_id=app_id,
        scopes=list(scopes),
        origins=list(origins),
        expires_at=clock.later(SURFACE_SECONDS),
    )
