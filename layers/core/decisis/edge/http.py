"""A request and a reply, apart from API Gateway's event format."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import unquote

from pydantic import BaseModel

from decisis.core import codec
from decisis.core.refusals import TooLarge

T = TypeVar("T", bound=BaseModel, covariant=True)

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
HTML = "text/html"

MAX_BODY_BYTES = 5_000_000
MAX_BINARY_BYTES = 4_000_000
_MAX_ANSWER_BYTES = 6_000_000


@dataclass(frozen=True)
class Request:
    id: str
    method: str
    path: str
    path_parameters: Mapping[str, str]
    query: Mapping[str, Any] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    """By lower-case name."""
    body: bytes = b""
    binary: bool = False

    @classmethod
    def of_event(cls, event: Mapping[str, Any]) -> "Request":
        body, binary = event.get("body") or "", bool(event.get("isBase64Encoded"))
        return cls(
            id=event["requestContext"].get("requestId", ""),
            method=event["httpMethod"],
            path=event["path"],
            path_parameters={
                name: unquote(value) for name, value in (event.get("pathParameters") or {}).items()
            },
            query=event.get("queryStringParameters") or {},
            headers={name.lower(): value for name, value in (event.get("headers") or {}).items()},
            body=base64.b64decode(body) if binary else body.encode(errors="surrogatepass"),
            binary=binary,
        )

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    def check_size(self) -> None:
        limit = MAX_BINARY_BYTES if self.binary else MAX_BODY_BYTES
        if len(self.body) > limit:
            raise TooLarge(
                "body_too_large",
                f"The body is past the limit of {limit // 1_000_000} MB. Send more through POST /v1/uploads.",
            )


@dataclass(frozen=True)
class Reply(Generic[T]):
    """For a handler that sets a status or headers. `text` is a body that is not one of our models."""

    body: T | None = None
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    text: str = ""

    def to_event(self, request_id: str) -> dict[str, Any]:
        headers = {
            "x-request-id": request_id,
            "x-content-type-options": "nosniff",
            "cache-control": "no-store",
        }
        text = self.text
        if self.body is not None:
            text, headers["content-type"] = codec.encode(self.body.model_dump()).decode(), JSON
        if len(text) > _MAX_ANSWER_BYTES // 8 and len(codec.encode(text)) > _MAX_ANSWER_BYTES:
            raise TooLarge("answer_too_large", "The answer is past the limit of 6 MB. Ask for fewer items.")
        headers |= {name.lower(): value for name, value in self.headers.items()}
        return {"statusCode": self.status, "headers": headers, "body": text, "isBase64Encoded": False}
