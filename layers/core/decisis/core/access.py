"""Who may call what: the one function behind the authorizer, the handlers and MCP."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from pydantic import Field

from decisis.core.refusals import Forbidden
from decisis.core.shapes import Shape


class Tier(StrEnum):
    READ = "read"
    RUN = "run"
    OPERATE = "operate"
    CONFIGURE = "configure"
    # Beside the ladder:
    CATALOG = "catalog"  # `read`, or any caller that is confined to apps and is shown only those
    DECIDE = "decide"
    OWNER = "owner"
    MASTER = "master"
    ANY = "any"
    PUBLIC = "public"


Role = Literal["viewer", "member", "senior_member", "owner"]
Level = Literal["read", "run", "operate", "decide"]

LADDER = (Tier.READ, Tier.RUN, Tier.OPERATE, Tier.CONFIGURE)
ROLE_TIER = dict(zip(("viewer", "member", "senior_member", "owner"), LADDER, strict=True))

_GRANT_TIERS = {"read": LADDER[:1], "run": LADDER[:2], "operate": LADDER}
_KEY_SCOPES = {Tier.READ: ["read"], Tier.RUN: ["write"], Tier.OPERATE: ["write"], Tier.CONFIGURE: ["write"]}
_TOKEN_SCOPES = {
    Tier.READ: ["apps:read", "read"],
    Tier.RUN: ["apps:operate", "write"],
    Tier.OPERATE: ["apps:operate", "write"],
    Tier.CONFIGURE: ["write"],
    Tier.DECIDE: ["apps:decide"],
}


class Actor(Shape):
    """Who did something, as journals and records name them."""

    type: str
    id: str
    label: str
    user_id: str | None = None


SYSTEM = Actor.model_construct(type="system", id="system", label="Decisis", user_id=None)


class Caller(Shape):
    kind: Literal["key", "session", "oauth", "master", "service", "surface"]
    id: str
    label: str
    workspace_id: str | None = None
    user_id: str | None = None
    """The person behind a session, a surface token or an OAuth token; None for a machine."""
    role: Role | None = None
    """That person's role right now; None when they have left the workspace."""
    scopes: list[str] = Field(default_factory=list)
    grants: dict[str, list[Level]] | None = None
    """A key's live grants by app id. None until its first grant, and never None again."""
    app_id: str | None = None
    """The one app of a service key or a surface token."""
    origins: list[str] = Field(default_factory=list)
    """The web origins that a surface token works from."""

    @property
    def actor(self) -> Actor:
        return Actor(type=self.kind, id=self.id, label=self.label, user_id=self.user_id)

    @property
    def in_person(self) -> bool:
        """A person at a screen, as opposed to a program that holds their token."""
        return self.kind in ("session", "surface")


@dataclass(frozen=True)
class Need:
    """A route finds its app `via` its path or a resource. On a resource, `app_id` is None until read."""

    tier: Tier
    via: Literal["path", "resource"] | None = None
    app_id: str | None = None


def refusal(caller: Caller, need: Need) -> Forbidden | None:
    """Why the caller may not, or None when it may."""
    if need.tier in (Tier.PUBLIC, Tier.ANY) or (need.tier is Tier.MASTER and caller.kind == "master"):
        return None
    if caller.kind == "service":
        return _for_service(caller, need)
    if need.tier is Tier.MASTER:
        return Forbidden("insufficient_tier", "This action requires the master key.", required="master")
    if caller.workspace_id is None:
        return Forbidden("workspace_required", "A concrete workspace is required for the Apps surface")
    if need.tier is Tier.OWNER:
        if caller.kind == "session" and caller.role == "owner":
            return None
        return Forbidden("owner_required", "This action requires the session of a workspace owner.")
    if need.tier is Tier.DECIDE:
        return _for_deciding(caller, need)
    return _on_the_ladder(caller, need)


def require(caller: Caller, need: Need) -> None:
    if refused := refusal(caller, need):
        raise refused


def may(caller: Caller, tier: Tier, app_id: str | None = None) -> bool:
    return refusal(caller, Need(tier, "path" if app_id else None, app_id)) is None


def sees(caller: Caller, app_id: str) -> bool:
    """Whether the catalog shows this app to the caller."""
    if caller.grants is not None:
        return bool(caller.grants.get(app_id))
    return caller.app_id in (None, app_id)


def _on_the_ladder(caller: Caller, need: Need) -> Forbidden | None:
    if need.tier is Tier.CATALOG and caller.grants is not None:
        return None
    tier = Tier.READ if need.tier is Tier.CATALOG else need.tier
    if caller.kind == "session":
        return _by_role(caller, tier)
    if caller.kind == "key":
        if caller.grants is not None and need.via == "path":
            return _by_grant(caller.grants.get(need.app_id or "", []), tier)
        return _by_scope(caller, _KEY_SCOPES[tier])
    if caller.kind == "surface" and not _within_own_app(caller, need):
        return Forbidden("insufficient_app_grant", "A surface token reaches only its own app.")
    return _by_scope(caller, _TOKEN_SCOPES[tier]) or (_by_role(caller, tier) if caller.user_id else None)


def _for_deciding(caller: Caller, need: Need) -> Forbidden | None:
    if caller.kind == "oauth":
        return _by_scope(caller, _TOKEN_SCOPES[Tier.DECIDE]) or _by_role(caller, Tier.OPERATE)
    decides = [app_id for app_id, levels in (caller.grants or {}).items() if "decide" in levels]
    app_is_unread = need.via == "resource" and need.app_id is None
    if need.app_id in decides or (app_is_unread and decides):
        return None
    return Forbidden(
        "decide_grant_required",
        "Decision tasks need a key with a 'decide' grant on the app, or a token with 'apps:decide'.",
    )


def _for_service(caller: Caller, need: Need) -> Forbidden | None:
    scopes = _TOKEN_SCOPES.get(Tier.READ if need.tier is Tier.CATALOG else need.tier, [])
    if _within_own_app(caller, need) and any(scope in caller.scopes for scope in scopes):
        return None
    return Forbidden("insufficient_grant", "The grants approved for this app do not cover this action.")


def _within_own_app(caller: Caller, need: Need) -> bool:
    app_is_unread = need.via == "resource" and need.app_id is None
    return need.tier is Tier.CATALOG or app_is_unread or need.app_id == caller.app_id


def _by_role(caller: Caller, tier: Tier) -> Forbidden | None:
    if caller.role and LADDER.index(ROLE_TIER[caller.role]) >= LADDER.index(tier):
        return None
    standing = f"your role is '{caller.role}'" if caller.role else "you are not a member of this workspace"
    return Forbidden(
        "insufficient_tier", f"This action requires the '{tier}' tier; {standing}.", required=str(tier)
    )


def _by_scope(caller: Caller, scopes: list[str]) -> Forbidden | None:
    if any(scope in caller.scopes for scope in scopes):
        return None
    return Forbidden(
        "insufficient_scope", f"This action requires the '{scopes[0]}' scope.", required_scopes=scopes[:1]
    )


def _by_grant(levels: list[Level], tier: Tier) -> Forbidden | None:
    if any(tier in _GRANT_TIERS.get(level, ()) for level in levels):
        return None
    level = "read" if tier is Tier.READ else "operate"
    wanted = "'run' or 'operate'" if tier is Tier.RUN else f"'{level}'"
    return Forbidden("insufficient_app_grant", f"This key has no {wanted} grant on this app.", required=level)
