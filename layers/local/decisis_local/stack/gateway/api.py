"""API Gateway: route, authorize, invoke, within its limits."""

import logging
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from werkzeug import Response

from decisis_local.stack.functions import MAX_PAYLOAD_BYTES, Function, PayloadTooLarge
from decisis_local.stack.gateway import events
from decisis_local.stack.gateway.bodies import read_body
from decisis_local.stack.gateway.responses import GatewayRefusal
from decisis_local.stack.gateway.routes import Routes

TIMEOUT_SECONDS = 29.0

_invocations = ThreadPoolExecutor(256)
_log = logging.getLogger(__name__)


class Api:
    def __init__(self, functions: dict[str, Function], binary_media_types: list[str]) -> None:
        self._routes = Routes(functions.values())
        self._authorizer = functions["Authorizer"]
        self._binary = {media_type.replace("~1", "/") for media_type in binary_media_types}

    def respond(self, visit: events.Visit) -> Response:
        match = self._routes.match(visit.request.method, visit.raw_path)
        if match is None:
            raise GatewayRefusal("MISSING_AUTHENTICATION_TOKEN")
        event = events.request_event(visit, match)
        if not match.public:
            event["requestContext"]["authorizer"] = self._authorize(event)
        body = read_body(visit.request, MAX_PAYLOAD_BYTES)
        if body is None:
            raise GatewayRefusal("REQUEST_TOO_LARGE")
        return _integrate(
            match.function, event | events.body_fields(body, visit.request.mimetype in self._binary)
        )

    def _authorize(self, event: dict[str, Any]) -> dict[str, str]:
        try:
            return _context_of(self._authorizer.invoke(events.authorizer_event(event)))
        except Exception as error:
            if str(error) == "Unauthorized":
                raise GatewayRefusal("UNAUTHORIZED") from None
            _log.exception("The authorizer failed.")
            raise GatewayRefusal("AUTHORIZER_FAILURE") from None


def _context_of(answer: dict[str, Any]) -> dict[str, str]:
    effects = {statement["Effect"] for statement in answer["policyDocument"]["Statement"]}
    context = {**answer.get("context", {}), "principalId": answer["principalId"]}
    if effects != {"Allow"} or not all(isinstance(value, str) for value in context.values()):
        raise ValueError("The authorizer must answer Allow, with a context of strings.")
    return context


def _integrate(function: Function, event: dict[str, Any]) -> Response:
    """As on AWS, a function that outlasts the gateway's patience runs on without its caller."""
    outcome = _invocations.submit(function.invoke, event)
    if not wait([outcome], TIMEOUT_SECONDS).done:
        raise GatewayRefusal("INTEGRATION_TIMEOUT")
    try:
        return events.to_response(outcome.result())
    except PayloadTooLarge:
        raise GatewayRefusal("REQUEST_TOO_LARGE") from None
    except Exception:
        _log.exception("%s failed.", function.name)
        raise GatewayRefusal("DEFAULT_5XX") from None
