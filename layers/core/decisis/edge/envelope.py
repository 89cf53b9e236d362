"""Every refusal's body, and the one place where a kind of refusal gets its HTTP status."""

from typing import Any

from pydantic import Field

from decisis import clock
from decisis.core import refusals
from decisis.core.shapes import Shape
from decisis.edge.http import Reply, Request

_FAMILIES: dict[type[refusals.Refusal], tuple[int, str, str]] = {
    refusals.Unreadable: (400, "VALIDATION_ERROR", "bad_request"),
    refusals.Unauthenticated: (401, "AUTH_REQUIRED", "unauthorized"),
    refusals.Forbidden: (403, "INSUFFICIENT_PERMISSIONS", "forbidden"),
    refusals.NotFound: (404, "RESOURCE_NOT_FOUND", "not_found"),
    refusals.Conflict: (409, "CONFLICT", "conflict"),
    refusals.TooLarge: (413, "FILE_TOO_LARGE", "payload_too_large"),
    refusals.Invalid: (422, "VALIDATION_ERROR", "unprocessable_entity"),
    refusals.Unavailable: (503, "INTERNAL_ERROR", "service_unavailable"),
    refusals.Refusal: (500, "INTERNAL_ERROR", "internal_error"),
}


class Envelope(Shape):
    status_code: int = Field(alias="statusCode")
    code: str
    reason: str
    error: str
    message: str
    retryable: bool
    details: dict[str, Any] = Field(default_factory=dict)
    request_id: str
    path: str
    timestamp: str


def refuse(refusal: refusals.Refusal, request: Request) -> Reply[Envelope]:
    status, code, error = next(family for kind, family in _FAMILIES.items() if isinstance(refusal, kind))
    retryable = isinstance(refusal, refusals.Unavailable)
    envelope = Envelope(
        status_code=status,
        code=code,
        reason=refusal.reason,
        error=error,
        message=refusal.message,
        retryable=retryable,
        details=refusal.details,
        request_id=request.id,
        path=request.path,
        timestamp=clock.now(),
    )
    return Reply(envelope, status, {"retry-after": "1"} if retryable else {})
