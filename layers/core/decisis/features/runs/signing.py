"""Seals: compact JWS with ES256, signed by the installation's key, and the public keys that verify them."""

from contextlib import suppress
from functools import cache
from typing import Any

from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from joserfc.jwk import ECKey
from joserfc.util import urlsafe_b64encode

from decisis.core import codec
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader
from decisis.store.records import Record
from decisis.store.scope import Scope


class SigningKey(Record):
    jwk: dict[str, Any]

    def key(self) -> keys.Key:
        return keys.SIGNING_KEYS.at(self.jwk["kid"])


def sign(claims: dict[str, Any]) -> str:
    key_id = backend().keys.signing_key_id()
    header = {"alg": "ES256", "kid": _published(key_id)}
    message = b".".join(urlsafe_b64encode(codec.canonical(part)) for part in (header, claims))
    signature = b"".join(
        half.to_bytes(32) for half in decode_dss_signature(backend().keys.sign(key_id, message))
    )
    return (message + b"." + urlsafe_b64encode(signature)).decode()


def public_keys() -> list[dict[str, Any]]:
    """Every key that ever sealed, and the one that will seal next."""
    jwks = [stored.jwk for stored in Reader().query(SigningKey, keys.SIGNING_KEYS)]
    current = _jwk(backend().keys.signing_key_id())
    return jwks if current in jwks else [*jwks, current]


@cache
def _jwk(key_id: str) -> dict[str, Any]:
    key = ECKey.import_key(backend().keys.public_key(key_id))
    return {**key.as_dict(private=False), "kid": key.thumbprint(), "use": "sig", "alg": "ES256"}


@cache
def _published(key_id: str) -> str:
    """A key is on the public list before its first seal, so that a rotation leaves no record unverifiable."""
    listed, scope = SigningKey(jwk=_jwk(key_id)), Scope()
    with suppress(Contended):  # It is there already.
        scope.commit(listed)
    return str(listed.jwk["kid"])
