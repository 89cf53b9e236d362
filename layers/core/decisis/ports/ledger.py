"""The ledger: objects written once, compressed, under their workspace and the hash of their content.

An object is removed in two steps. Once it is withdrawn it can still be read, but a writer of the same content
makes a new copy and does not rely on the old one. So removing the old copies takes nothing from that writer.
"""

import zlib
from collections.abc import Collection, Mapping
from typing import Protocol

from decisis.core.codec import sha256
from decisis.core.refusals import Conflict

Copies = dict[str, list[str]]
"""The ids of each object's stored copies, by its hash."""


class Corrupt(Exception):
    """An object's bytes are not the ones that its name promises."""


class Missing(Conflict):
    def __init__(self, content_hash: str) -> None:
        message = f"The stored object {content_hash} is gone. Its run or its table may just have been pruned."
        super().__init__("object_missing", message)


class Ledger(Protocol):
    def read(self, workspace_id: str, content_hash: str) -> bytes: ...

    def write(self, workspace_id: str, objects: Mapping[str, bytes]) -> None:
        """Store each object under its hash. All are durable when this returns, so a commit may name them."""

    def withdraw(self, workspace_id: str, hashes: Collection[str]) -> Copies:
        """Withdraw these objects, and give all their copies, also those that were withdrawn before."""

    def remove(self, workspace_id: str, copies: Copies) -> Copies:
        """Delete withdrawn copies for good. Returns what is left of the objects that a lock holds."""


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
