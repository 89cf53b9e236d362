"""The Keys port on two seeds from the data folder."""

import base64
import os
import uuid

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from decisis.core.codec import sha256
from decisis.ports.keys import MAX_SECRET_BYTES

# A ciphertext is this name, a nonce, the tag and the text. Stored secrets depend on that order.
_KEY_NAME = str(uuid.uuid5(uuid.NAMESPACE_URL, "decisis:SecretKey")).encode()
_NONCE_BYTES, _TAG_BYTES = 12, 16


class FolderKeys:
    def __init__(self, signing_seed: bytes, secret_seed: bytes) -> None:
        # One bit short of the curve's order, so always a valid scalar.
        self._signer = ec.derive_private_key(int.from_bytes(signing_seed) >> 1, ec.SECP256R1())
        self._public = self._signer.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self._cipher = AESGCM(secret_seed)

    def signing_key_id(self) -> str:
        return sha256(self._public)

    def public_key(self, key_id: str) -> bytes:
        return self._public

    def sign(self, key_id: str, message: bytes) -> bytes:
        return self._signer.sign(message, ec.ECDSA(hashes.SHA256()))

    def encrypt(self, workspace_id: str, secret: str) -> str:
        if not 0 < len(plain := secret.encode()) <= MAX_SECRET_BYTES:
            raise ValueError(f"A secret takes 1 to {MAX_SECRET_BYTES} bytes, as it does in KMS.")
        nonce = os.urandom(_NONCE_BYTES)
        sealed = self._cipher.encrypt(nonce, plain, _context(workspace_id))
        return base64.b64encode(_KEY_NAME + nonce + sealed[-_TAG_BYTES:] + sealed[:-_TAG_BYTES]).decode()

    def decrypt(self, workspace_id: str, ciphertext: str) -> str:
        blob = base64.b64decode(ciphertext).removeprefix(_KEY_NAME)
        nonce, sealed = blob[:_NONCE_BYTES], blob[_NONCE_BYTES:]
        return self._cipher.decrypt(
            nonce, sealed[_TAG_BYTES:] + sealed[:_TAG_BYTES], _context(workspace_id)
        ).decode()


def _context(workspace_id: str) -> bytes:
    return f"workspace{workspace_id}".encode()
