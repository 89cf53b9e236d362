from typing import Any

from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.route import route
from decisis.features.runs.signing import public_keys


class KeySet(Shape):
    keys: list[dict[str, Any]]


@route("GET /v1/signing-keys", Tier.PUBLIC)
def handler() -> KeySet:
    """The JWKS of every key that ever sealed a record."""
    return KeySet(keys=public_keys())
