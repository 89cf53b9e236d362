"""The installation's two keys: one signs records, the other encrypts secrets that must be read back."""

from typing import Protocol

MAX_SECRET_BYTES = 4096


class Keys(Protocol):
    def signing_key_id(self) -> str:
        """The key that signs today."""

    def public_key(self, key_id: str) -> bytes:
        """The public half of a signing key, in DER."""

    def sign(self, key_id: str, message: bytes) -> bytes:
        """An ECDSA P-256 signature over the message's SHA-256, in DER."""

    def encrypt(self, workspace_id: str, secret: str) -> str:
        """Ciphertext that opens only for the same workspace."""

    def decrypt(self, workspace_id: str, ciphertext: str) -> str: ...
