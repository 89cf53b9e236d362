"""A request as API Gateway hands it to a function, and a function's answer as a response."""

import time
import uuid
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlsplit

from werkzeug import Request, Response

from decisis import clock
from decisis_local.stack.gateway.routes import Match
from decisis_local.stack.template import ACCOUNT, REGION

_API_ID = "local"
_STAGE = "live"
_REMAPPED = {"authorization", "date", "server", "www-authenticate"}


@dataclass(frozen=True)
class Visit:
    request: Request
    id: str = field(default_factory=lambda: str(uuid.uuid4()))

    @property
    def raw_path(self) -> str:
        """The path as it was sent, in which `%2F` is not a slash."""
        path = urlsplit("//host" + self.request.environ["REQUEST_URI"]).path
        return quote(path, safe="%/:@!$&'()*+,;=", encoding="latin-1")

    def viewer_facts(self) -> dict[str, str]:
        """The headers that the template's CloudFront function adds."""
        metadata = f"{self.request.host_url}.well-known/oauth-protected-resource"
        of_mcp = {"challenge": f'Bearer resource_metadata="{metadata}/mcp"', "readableby": "*"}
        return {
            "challenge": f'Bearer resource_metadata="{metadata}"',
            "viewerpath": self.raw_path,
            "receivedat": clock.now(),
        } | (of_mcp if self.raw_path == "/mcp" else {})


def request_event(visit: Visit, match: Match) -> dict[str, Any]:
    """What the authorizer's event and the handler's have in common."""
    request = visit.request
    headers = {name.lower(): value for name, value in request.headers} | visit.viewer_facts()
    query = request.args.to_dict(flat=False)
    return {
        "resource": match.resource,
        "path": visit.raw_path,
        "httpMethod": request.method,
        "headers": headers,
        "multiValueHeaders": {name: [value] for name, value in headers.items()},
        "queryStringParameters": {name: values[-1] for name, values in query.items()} or None,
        "multiValueQueryStringParameters": query or None,
        "pathParameters": match.parameters or None,
        "stageVariables": None,
        "requestContext": {
            "accountId": ACCOUNT,
            "apiId": _API_ID,
            "stage": _STAGE,
            "requestId": visit.id,
            "requestTimeEpoch": int(time.time() * 1000),
            "httpMethod": request.method,
            "resourcePath": match.resource,
            "path": f"/{_STAGE}{visit.raw_path}",
            "protocol": "HTTP/1.1",
            "identity": {"sourceIp": request.remote_addr, "userAgent": headers.get("user-agent")},
        },
    }


def authorizer_event(event: dict[str, Any]) -> dict[str, Any]:
    arn = f"arn:aws:execute-api:{REGION}:{ACCOUNT}:{_API_ID}/{_STAGE}/{event['httpMethod']}{event['path']}"
    return event | {"type": "REQUEST", "methodArn": arn}


def body_fields(body: bytes, binary: bool) -> dict[str, Any]:
    """A body of a type that is not listed as binary is read as UTF-8, whatever that does to it."""
    text = b64encode(body).decode() if binary else body.decode(errors="replace")
    return {"body": text or None, "isBase64Encoded": binary and bool(body)}


def to_response(answer: dict[str, Any]) -> Response:
    body = answer.get("body") or ""
    headers = [*(answer.get("headers") or {}).items()]
    headers += [
        (name, each) for name, many in (answer.get("multiValueHeaders") or {}).items() for each in many
    ]
    response = Response(
        b64decode(body) if answer.get("isBase64Encoded") else body.encode(),
        int(answer["statusCode"]),
        [
            (f"x-amzn-Remapped-{name}" if name.lower() in _REMAPPED else name, value)
            for name, value in headers
        ],
    )
    if not any(name.lower() == "content-type" for name, _ in headers):
        response.content_type = "application/json"
    return response
