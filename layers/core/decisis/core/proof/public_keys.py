"""The keys that whoever checks a seal has chosen to trust."""

from typing import Any

from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from decisis.core.refusals import Invalid


def key_set(jwks: Any) -> KeySet:
    try:
        return KeySet.import_key_set(jwks)
    except (JoseError, KeyError, TypeError, ValueError, AttributeError):
        raise Invalid("invalid_keys", "keys: should be a JWKS, as GET /v1/signing-keys gives.") from None
