"""The ledger: objects written once, compressed, under their workspace and the hash of their content."""

import zlib
from collections.abc import Mapping
from typing import Protocol

from decisis.core.codec import sha256


class Corrupt(Exception):
    """An object's bytes are not the ones that its name promises."""


class Ledger(Protocol):
    def read(self, workspace_id: str, content_hash: str) -> bytes: ...

    def write(self, workspace_id: str, objects: Mapping[str, bytes]) -> None:
        """Store each object under its hash. All are durable when this returns, so a commit may name them."""


def compressed(data: bytes) -> bytes:
    return zlib.compress(data, level=1)


def checked(content_hash: str, stored: bytes) -> bytes:
    """The content of a stored object, if it is what its name promises."""
    try:
        data = zlib.decompress(stored)
    except zlib.error as error:
        raise Corrupt(content_hash) from error
    if sha256(data) != content_hash:
        raise Corrupt(content_hash)
    return data
