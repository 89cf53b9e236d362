"""How a server is reached, and who signs its people in."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from decisis.core.refusals import Invalid
from decisis.features.access.people import checked_email

LOOPBACK = ("127.0.0.1", "localhost")
LOCAL_OWNER = "owner@example.com"


def default_workers() -> int:
    return min(os.cpu_count() or 1, 8)


@dataclass(frozen=True)
class Options:
    """Each field is the flag of `decisis serve` with the same name."""

    host: str = "127.0.0.1"
    port: int = 0
    public_url: str = ""
    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_origins: str = ""
    owner_email: str = ""
    workers: int = field(default_factory=default_workers)

    def __post_init__(self) -> None:
        if self.public_url:
            _check_origin("--public-url", self.public_url)
        elif self.host not in LOOPBACK:
            raise _bad(
                f"--host {self.host} needs --public-url, the address at which people reach the server."
            )
        if bool(self.oidc_issuer) != bool(self.oidc_client_id) or (
            self.oidc_origins and not self.oidc_issuer
        ):
            raise _bad("An issuer of your own needs both --oidc-issuer and --oidc-client-id.")
        if self.oidc_issuer:
            origin = _origin("--oidc-issuer", self.oidc_issuer)
            if origin.startswith("http:") and urlsplit(origin).hostname not in LOOPBACK:
                raise _bad("--oidc-issuer must start with https://, since its keys decide who is let in.")
        for origin in self.oidc_origins.split():
            _check_origin("--oidc-origins", origin)
        try:
            checked_email(self.owner_email or LOCAL_OWNER)
        except ValueError as error:
            raise _bad(f"--owner-email: {error}.") from None

    @property
    def public_origin(self) -> str:
        return _origin("--public-url", self.public_url) if self.public_url else ""

    @property
    def issuer_origins(self) -> list[str]:
        """Those that the console's pages may call to sign someone in."""
        urls = [self.oidc_issuer, *self.oidc_origins.split()] if self.oidc_issuer else []
        return list(dict.fromkeys(_origin("--oidc-origins", url) for url in urls))


def _origin(flag: str, url: str) -> str:
    """As a browser writes it: in lower case, and without the scheme's usual port."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError as error:
        raise _bad(f"{flag} {url}: {error}.") from None
    odd = set(parts.netloc) & set("@;,' ") or not parts.netloc.isascii()
    if parts.scheme not in ("http", "https") or not parts.hostname or odd:
        raise _bad(f"{flag} {url} must look like https://example.com.")
    usual = port == (443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(f':{port}' if usual else '')}"


def _check_origin(flag: str, url: str) -> None:
    _origin(flag, url)
    if "".join(urlsplit(url)[2:]) not in ("", "/"):
        raise _bad(f"{flag} {url} must be a scheme and a host, with no path.")


def _bad(message: str) -> Invalid:
    return Invalid("bad_option", message)
