"""One HTTP exchange, bounded in time and size.

`http.client` takes a ready socket, and has no redirects, proxies or decompression to turn off.
"""

from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException, IncompleteRead
from typing import NamedTuple

from decisis.outbound.connection import connected, secured
from decisis.outbound.guard import Unreachable, Url

__all__ = ["Answer", "Unreachable", "exchange"]


class Answer(NamedTuple):
    status: int
    body: bytes
    truncated: bool
    """More than `max_bytes` came, and the rest was not read."""


def exchange(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    seconds: float,
    max_bytes: int,
    guarded: bool = True,
) -> Answer:
    """Raises `Unreachable`. Only a URL from the operator's own settings may go without the guard."""
    try:
        where = Url.parse(url)
    except ValueError as error:
        raise Unreachable(f"The URL cannot be used: {error}.") from None
    with (
        connected(where.host, where.port, seconds, guarded=guarded) as plain,
        closing(HTTPConnection(where.host, where.port)) as http,
    ):
        http.default_port = 443 if where.tls else 80  # The port that the Host header leaves out.
        http.sock = secured(plain, where.host) if where.tls else plain
        try:
            http.request(method, where.target, body, {"User-Agent": "Decisis", **(headers or {})})
            return _answer(http, max_bytes)
        except HTTPException as error:
            raise Unreachable(f"{where.host} gave a broken HTTP answer ({type(error).__name__}).") from None


def _answer(http: HTTPConnection, max_bytes: int) -> Answer:
    with http.getresponse() as response:
        data = response.read(max_bytes + 1)
        truncated = len(data) > max_bytes
        if response.length and not truncated:
            raise IncompleteRead(data)
        return Answer(response.status, data[:max_bytes], truncated)
