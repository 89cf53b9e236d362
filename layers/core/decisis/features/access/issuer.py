"""What the OpenID issuer publishes: its endpoints and its signing keys, remembered by a warm function."""

import threading
import time
from functools import cache
from typing import Any
from wsgiref.types import WSGIApplication

import httpx
from joserfc.errors import JoseError
from joserfc.jwk import Key, import_key

from decisis.core import codec
from decisis.core.refusals import Refusal, Unavailable
from decisis.store.backend import backend

_TIMEOUT_SECONDS = 4
_FRESH_SECONDS = 600
"""A key that the issuer has withdrawn stops working within this time."""
_QUIET_SECONDS = 5
"""After a search for an unknown key finds nothing, no token makes us ask the issuer again for this long."""


class Issuer:
    def __init__(self, discovery_url: str) -> None:
        self._discovery_url = discovery_url
        self._lock = threading.Lock()
        self._keys: dict[str, Key] = {}
        self._fetched_at = self._missed_at = 0.0

    def endpoint(self, name: str) -> str:
        found = _fetch(self._discovery_url).get(name)
        if not isinstance(found, str):
            raise Unavailable("issuer_unavailable", f"The sign-in service does not publish its {name}.")
        return found

    def key(self, key_id: str) -> Key | None:
        with self._lock:
            stale = not _within(self._fetched_at, _FRESH_SECONDS)
            if stale or (key_id not in self._keys and not _within(self._missed_at, _QUIET_SECONDS)):
                self._keys = _signing_keys(_fetch(self.endpoint("jwks_uri")))
                self._fetched_at = time.time()
                if key_id not in self._keys:
                    self._missed_at = self._fetched_at
            return self._keys.get(key_id)


@cache
def issuer_at(discovery_url: str) -> Issuer:
    return Issuer(discovery_url)


def http() -> httpx.Client:
    return _client(backend().site().issuer_application)


@cache
def _client(application: WSGIApplication | None) -> httpx.Client:
    """The operator names the issuer, so its address does not pass the guard on users' addresses."""
    if application:
        return httpx.Client(transport=httpx.WSGITransport(application), trust_env=False)
    return httpx.Client(
        timeout=_TIMEOUT_SECONDS, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0)
    )


def _within(moment: float, seconds: float) -> bool:
    return 0 <= time.time() - moment < seconds


def _fetch(url: str) -> dict[str, Any]:
    try:
        return dict(codec.decode(http().get(url).raise_for_status().content))
    except (httpx.HTTPError, Refusal, TypeError, ValueError) as error:
        raise Unavailable("issuer_unavailable", f"The sign-in service did not answer at {url}.") from error


def _signing_keys(document: dict[str, Any]) -> dict[str, Key]:
    found = {}
    for entry in document.get("keys", []):
        try:
            found[entry.get("kid", "")] = import_key(entry)
        except (JoseError, ValueError):
            continue  # RFC 7517, section 5: a key of a kind that we do not know is ignored.
    return found
