"""Where this installation is reached, and who signs its people in."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Site:
    url: str
    issuer: str
    """The `iss` of a session. Members are bound to it, so it never changes."""
    client_id: str
    discovery_url: str
    """The issuer's OpenID configuration. Fetch this, not `issuer`: a local server may change its port."""


class SiteSource(Protocol):
    def __call__(self) -> Site: ...


def discovery_url_of(issuer: str) -> str:
    return f"{issuer.rstrip('/')}/.well-known/openid-configuration"
