"""The Keys port on the stack's two KMS keys."""

import base64

from decisis import settings
from decisis.aws.clients import call


def signing_key_id() -> str:
    return settings.required("SIGNING_KEY")


def public_key(key_id: str) -> bytes:
    return bytes(call("kms", "get_public_key", KeyId=key_id)["PublicKey"])


def sign(key_id: str, message: bytes) -> bytes:
    answer = call(
        "kms", "sign", KeyId=key_id, Message=message, MessageType="RAW", SigningAlgorithm="ECDSA_SHA_256"
    )
    return bytes(answer["Signature"])


def encrypt(workspace_id: str, secret: str) -> str:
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
