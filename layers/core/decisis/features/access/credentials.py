"""Opaque tokens. Each is stored under its hash with all that it may do, so that one read knows the caller."""

import secrets
from typing import Any, Literal, NamedTuple

from pydantic import Field

from decisis import clock
from decisis.core import codec
from decisis.core.access import Level
from decisis.core.shapes import Shape
from decisis.store import keys
from decisis.store.records import Listing, Record

PREFIX = "tlnc_"
Kind = Literal["key", "master", "service", "surface", "oauth"]


class ClientGrant(Shape):
    id: str
    app_id: str
    level: Level
    created_at: str
    revoked_at: str | None = None


class Credential(Record):
    token_hash: str
    masked_prefix: str
    kind: Kind
    id: str
    name: str
    created_at: str
    workspace_id: str | None = None
    scopes: list[str] = Field(default_factory=list)
    expires_at: str | None = None
    revoked_at: str | None = None
    grants: list[ClientGrant] = Field(default_factory=list)
    """Never empty again once it holds a row, because a key without rows follows its scopes."""
    app_id: str | None = None
    user_id: str | None = None
    origins: list[str] = Field(default_factory=list)
    consent_id: str | None = None

    def key(self) -> keys.Key:
        return keys.credential(self.token_hash)

    def listings(self) -> list[Listing]:
        return [Listing(keys.API_KEYS.at(self.id))] if self.kind in ("key", "service") else []

    def discard_at(self) -> str | None:
        return self.expires_at if self.kind in ("surface", "oauth") else None

    @property
    def status(self) -> Literal["active", "expired", "revoked"]:
        if self.revoked_at:
            return "revoked"
        return "expired" if self.expires_at and self.expires_at <= clock.now() else "active"

    @property
    def live_grants(self) -> list[ClientGrant]:
        return [grant for grant in self.grants if not grant.revoked_at]

    def revoke(self) -> None:
        self.revoked_at = self.revoked_at or clock.now()


class Consent(Record):
    """What stands behind OAuth tokens: a person's yes, or an owner's registration. They end when it goes."""

    id: str
    client_id: str
    workspace_id: str
    user_id: str | None = None
    expires_at: str | None = None

    def key(self) -> keys.Key:
        return keys.oauth_grant(self.id)

    def discard_at(self) -> str | None:
        return self.expires_at


class Issued(NamedTuple):
    """The token to show once, and the record to commit."""

    token: str
    credential: Credential


def new_secret() -> str:
    return secrets.token_hex(24)


def hash_of(secret: str) -> str:
    """Secrets are 192 random bits, so a fast hash without salt is enough."""
    return codec.sha256(secret.encode(errors="replace"))


def issue(kind: Kind, name: str, **fields: Any) -> Issued:
    token = PREFIX + new_secret()
    credential = Credential(
        token_hash=hash_of(token),
        masked_prefix=f"{token[: len(PREFIX) + 4]}...",
        kind=kind,
        id=clock.new_id(),
        name=name,
        created_at=clock.now(),
        **fields,
    )
    return Issued(token, credential)
