"""The stack's two KMS keys: one signs records, the other encrypts secrets that must be read back."""

import base64

from decisis import settings
from decisis.aws.clients import call

MAX_SECRET_BYTES = 4096


def public_key(key_id: str) -> bytes:
    """The public half of a signing key, in DER."""
    return bytes(call("kms", "get_public_key", KeyId=key_id)["PublicKey"])


def sign(key_id: str, message: bytes) -> bytes:
    """An ECDSA P-256 signature over the message's SHA-256, in DER."""
    answer = call(
        "kms", "sign", KeyId=key_id, Message=message, MessageType="RAW", SigningAlgorithm="ECDSA_SHA_256"
    )
    return bytes(answer["Signature"])


def encrypt(workspace_id: str, secret: str) -> str:
    """Ciphertext that opens only for the same workspace."""
    answer = call(
        "kms",
        "encrypt",
        KeyId=settings.required("SECRET_KEY"),
        Plaintext=secret.encode(),
        EncryptionContext={"workspace": workspace_id},
    )
    return base64.b64encode(answer["CiphertextBlob"]).decode()


def decrypt(workspace_id: str, ciphertext: str) -> str:
    blob = base64.b64decode(ciphertext)
    answer = call("kms", "decrypt", CiphertextBlob=blob, EncryptionContext={"workspace": workspace_id})
    return bytes(answer["Plaintext"]).decode()
