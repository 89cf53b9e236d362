"""Signing secrets, and the signatures made with them."""

import base64
import hmac
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field
from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook

Secret = Annotated[str, Field(min_length=8, max_length=256)]

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def body_signature(secret: str, body: bytes) -> str:
    return f"sha256={_hex_hmac(secret, body)}"


def timed_signature(secret: str, body: bytes) -> str:
    unix = int(datetime.now(UTC).timestamp())
    return f"t={unix},v1={_hex_hmac(secret, f'{unix}.'.encode() + body)}"


def standard_headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    """Signed with the time of this attempt, since verifiers refuse a time more than five minutes old."""
    now = datetime.now(UTC)
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": _standard_signer(secret).sign(message_id, now, body.decode()),
    }


def _standard_signer(secret: str) -> Webhook:
    """The standard's own form of secret holds its key in base64. Any other secret is the key itself."""
    if secret.startswith(_PREFIX):
        with suppress(ValueError, EmptyWebhookSecretError):
            return Webhook(secret)
    return Webhook(secret.encode())


def _hex_hmac(secret: str, data: bytes) -> str:
    return hmac.new(secret.encode(), data, "sha256").hexdigest()
