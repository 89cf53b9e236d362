"""A workspace's keys, and how they are shown."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator

from decisis import clock
from decisis.core.access import Level
from decisis.core.refusals import NotFound
from decisis.core.shapes import Shape
from decisis.features.access.credentials import Credential
from decisis.store import keys
from decisis.store.reader import Reader


def _future_stamp(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
        stamp = clock.stamp(moment) if moment.tzinfo else None
    except (ValueError, OverflowError):
        stamp = None
    if stamp is None:
        raise ValueError("should be a time in ISO 8601 with its zone, such as 2030-01-31T12:00:00Z")
    if stamp <= clock.now():
        raise ValueError("should be in the future")
    return stamp


Expiry = Annotated[str, AfterValidator(_future_stamp)]


class HeldGrant(Shape):
    app_id: str
    level: Level


class ApiKey(Shape):
    id: str
    name: str
    masked_prefix: str
    scopes: list[str]
    status: Literal["active", "expired", "revoked"]
    strict: bool
    """Whether grants, and not scopes, decide on routes with an app id."""
    grants: list[HeldGrant]
    app_id: str | None
    """Set for the service key of a hosted app."""
    created_at: str
    expires_at: str | None
    revoked_at: str | None


def shown(key: Credential) -> ApiKey:
    grants = [grant.model_dump() for grant in key.live_grants]
    derived = {"status": key.status, "strict": bool(key.grants), "grants": grants}
    return ApiKey.model_validate(key.model_dump() | derived)


def all_keys(reader: Reader, after: str = "") -> Iterator[Credential]:
    """Newest first."""
    return reader.listed(Credential, keys.API_KEYS, after=after)


def find_key(reader: Reader, key_id: str) -> Credential | None:
    listings = reader.listings(keys.API_KEYS, low=key_id, high=key_id)
    return next((key for key in reader.follow(Credential, listings) if key.id == key_id), None)


def require_key(reader: Reader, key_id: str) -> Credential:
    if key := find_key(reader, key_id):
        return key
    raise NotFound("No such key.")
