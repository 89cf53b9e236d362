"""Which addresses users may point Decisis at: public ones, and the networks that the operator allows."""

import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote, urlsplit

from decisis import settings
from decisis.core.refusals import Invalid

MAX_URL_LENGTH = 2048
_SAVING_SECONDS = 3

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Python's own tables gained these only in recent patch releases.
_SPECIAL = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")]


class Unreachable(Exception):
    """No whole answer came. The message names the cause and is safe to show."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class NotAllowed(Unreachable):
    """The host has no address that the guard lets through."""


@dataclass(frozen=True)
class Url:
    tls: bool
    host: str
    port: int
    target: str
    """Path and query, as they go in the request line."""

    @classmethod
    def parse(cls, text: str) -> "Url":
        """Raises `ValueError` with what is wrong."""
        if len(text) > MAX_URL_LENGTH:
            raise ValueError(f"longer than the limit of {MAX_URL_LENGTH:,} characters")
        if " " in text or not text.isprintable():
            raise ValueError("holds a space or a control character")
        parts = urlsplit(text)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("should start with https:// or http:// and a host")
        if parts.username is not None:
            raise ValueError("may not hold a user name or a password")
        tls = parts.scheme == "https"
        port = (443 if tls else 80) if parts.port is None else parts.port
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        host = parts.hostname.encode("idna").decode()
        return cls(tls, host, port, quote(target, safe="%/?:@!$&'()*+,;=[]"))


_resolvers = ThreadPoolExecutor(256)
"""It makes a thread only when none is idle. Starting one for each name would cost more than the look-up."""


def resolve(host: str) -> list[str]:
    """The system's resolver. Tests put a stand-in in its place."""
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def addresses(host: str, seconds: float) -> list[str]:
    # The resolver takes no timeout, so it is left behind on a thread when it is slow.
    try:
        return list(dict.fromkeys(_resolvers.submit(resolve, host).result(seconds)))
    except TimeoutError:
        raise Unreachable(f"The name {host} was not resolved within the limit of {seconds:g} s.") from None
    except (OSError, ValueError):
        raise Unreachable(f"The name {host} could not be resolved.") from None


def allowed_addresses(host: str, seconds: float) -> list[str]:
    """Connect to these and never to the name, whose next answer may differ."""
    if allowed := [address for address in addresses(host, seconds) if is_allowed(address)]:
        return allowed
    raise NotAllowed(f"{host} is not a public address, nor in a network of DECISIS_ALLOWED_NETWORKS.")


def is_allowed(text: str) -> bool:
    address = _final_hop(ip_address(text))
    if any(address in ip_network(block, strict=False) for block in settings.listed("ALLOWED_NETWORKS")):
        return True
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _SPECIAL)


def check_url(url: str, place: str) -> None:
    """Refuse a URL that can never be called. A name that does not resolve yet passes: each call checks."""
    try:
        allowed_addresses(Url.parse(url).host, _SAVING_SECONDS)
    except ValueError as error:
        raise Invalid("invalid_url", f"{place}: {error}") from None
    except NotAllowed as refused:
        raise Invalid("address_not_allowed", f"{place}: {refused.message}") from None
    except Unreachable:
        return


def _final_hop(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """An IPv6 address that stands for an IPv4 one is judged as that one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
