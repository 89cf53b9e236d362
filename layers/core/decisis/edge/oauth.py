"""OAuth speaks forms, redirects and pages. Its refusals fit both RFC 6749 and our envelope."""

from collections import Counter
from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import parse_qsl

from decisis.core import codec
from decisis.core.refusals import Forbidden, Unauthenticated, Unreadable
from decisis.edge.envelope import Envelope, refuse
from decisis.edge.http import FORM, HTML, JSON, Reply, Request
from decisis.features.oauth.messages import Answer, Message, failure
from decisis.features.oauth.page import page

_REFUSALS = {401: Unauthenticated, 403: Forbidden}
_PAGES = ("/oauth/authorize", "/oauth/callback")


class OAuthRefusal(Envelope):
    error_description: str


def serve(endpoint: Callable[[Message], Answer], request: Request) -> Reply[Any]:
    if request.method == "GET":
        pairs = [(name, value) for name, value in request.query.items() if value]
    elif request.media_type == FORM:
        pairs = parse_qsl(request.body.decode(errors="replace"))
    else:
        return reply(failure("invalid_request", f"The body should be a form, sent as {FORM}."), request)
    if any(count > 1 for count in Counter(name for name, _ in pairs).values()):
        return reply(failure("invalid_request", "A parameter is given more than once."), request)
    return reply(endpoint(Message(request.method, request.headers, dict(pairs))), request)


def reply(answer: Answer, request: Request) -> Reply[Any]:
    if isinstance(answer.body, str):
        return Reply(status=answer.status, headers=answer.headers, text=answer.body)
    if answer.status < 400:
        headers = {"content-type": JSON, **answer.headers}
        return Reply(status=answer.status, headers=headers, text=codec.encode(answer.body).decode())
    error = answer.body["error"]
    description = answer.body.get("error_description") or f"The request was refused as {error}."
    if request.path in _PAGES and HTML in request.headers.get("accept", ""):
        markup = f"<p>{escape(description)}</p><p><code>{escape(error)}</code></p>"
        return reply(page("This request cannot go on", markup, status=answer.status), request)
    refused = refuse(_REFUSALS.get(answer.status, Unreadable)(error, description), request)
    envelope = dict(refused.body or {}) | {"error": error, "error_description": description}
    return Reply(OAuthRefusal.model_validate(envelope), refused.status, answer.headers)
