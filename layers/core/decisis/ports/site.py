"""Where this installation is reached, and who signs its people in."""

from dataclasses import dataclass
from typing import Protocol
from wsgiref.types import WSGIApplication


@dataclass(frozen=True)
class Site:
    url: str
    issuer: str
    """The `iss` of a session. Members are bound to it, so it never changes."""
    client_id: str
    discovery_url: str
    """The issuer's OpenID configuration. Fetch this, not `issuer`: a local server may change its port."""
    issuer_application: WSGIApplication | None = None
    """An issuer inside this very server. Asked over the network, it could wait for the thread that asks."""


class SiteSource(Protocol):
    def __call__(self) -> Site: ...


def discovery_url_of(issuer: str) -> str:
    return f"{issuer.rstrip('/')}/.well-known/openid-configuration"
