"""Who is calling. No caller is cached, so a revocation or a new role holds on the next request."""

from collections.abc import Mapping

from decisis.core.access import Caller, Level
from decisis.core.refusals import Unauthenticated
from decisis.features.access.credentials import PREFIX, Consent, Credential, hash_of
from decisis.features.access.people import Member
from decisis.features.access.sessions import session_caller
from decisis.store import keys
from decisis.store.keys import Key
from decisis.store.reader import Reader
from decisis.store.records import Record


def authenticate(headers: Mapping[str, str]) -> Caller:
    """`headers` has lower-case names."""
    scheme, _, token = headers.get("authorization", "").strip().partition(" ")
    token = token.strip()
    if scheme.lower() != "bearer":
        raise _refused("Send a key or a token as 'Authorization: Bearer …'.")
    if token.startswith(PREFIX):
        return _holder_of(token, headers.get("origin"))
    # Imported here, so that a function which sees only keys never loads JOSE and an HTTP client.
    from decisis.features.access.id_tokens import verify

    return session_caller(verify(token), headers.get("x-workspace-id", "").strip().lower())


def _holder_of(token: str, origin: str | None) -> Caller:
    credential = Reader().get(Credential, keys.credential(hash_of(token)))
    if credential is None or credential.status != "active":
        raise _refused("The key or token is unknown, expired or revoked.")
    if credential.kind == "surface" and origin is not None and origin not in credential.origins:
        raise _refused("This token does not work from this origin.")
    member = _standing_behind(credential)
    return Caller(
        kind=credential.kind,
        # An OAuth client stays the same caller, and keeps its claims, when it renews its token.
        id=credential.consent_id or credential.id,
        label=credential.name,
        workspace_id=credential.workspace_id,
        user_id=credential.user_id,
        role=member.role if member else None,
        scopes=credential.scopes,
        grants=_levels_by_app(credential),
        app_id=credential.app_id,
        origins=credential.origins,
    )


def _standing_behind(credential: Credential) -> Member | None:
    """The token's person as they are now. An OAuth token whose consent has ended is refused."""
    wanted: dict[type[Record], Key] = {}
    if credential.user_id:
        wanted[Member] = keys.MEMBERS.at(credential.user_id)
    if credential.consent_id:
        wanted[Consent] = keys.oauth_grant(credential.consent_id)
    if not wanted or credential.workspace_id is None:
        return None
    found = dict(zip(wanted, Reader(credential.workspace_id).get_each(list(wanted.items())), strict=True))
    if credential.consent_id and found[Consent] is None:
        raise _refused("The token was revoked.")
    return found.get(Member)


def _levels_by_app(credential: Credential) -> dict[str, list[Level]] | None:
    if not credential.grants:
        return None
    levels: dict[str, list[Level]] = {}
    for grant in credential.live_grants:
        levels.setdefault(grant.app_id, []).append(grant.level)
    return levels


def _refused(message: str) -> Unauthenticated:
    return Unauthenticated("unauthenticated", message)
