"""The distribution: one address for the API, the console, and locally the issuer and signed URLs too."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.utils import send_from_directory

from decisis_local.stack import issuer
from decisis_local.stack.functions import Function
from decisis_local.stack.gateway import transfers
from decisis_local.stack.gateway.api import Api
from decisis_local.stack.gateway.events import Visit
from decisis_local.stack.gateway.responses import GatewayRefusal
from decisis_local.stack.template import Template, shipped

PREFLIGHT_HEADERS = {
    "access-control-allow-origin": "*",
    "access-control-allow-methods": "GET, POST, PUT, PATCH, DELETE",
    "access-control-allow-headers": "authorization, *",
    "access-control-max-age": "3600",
}
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", re.IGNORECASE)


class Gateway:
    """A WSGI application."""

    def __init__(self, template: Template, functions: dict[str, Function], sign_in: issuer.Issuer) -> None:
        api = template.properties("Api")
        distribution = template.document["Resources"]["Distribution"]["Properties"]["DistributionConfig"]
        self._api = Api(functions, api["BinaryMediaTypes"])
        self._api_paths = [behavior["PathPattern"] for behavior in distribution["CacheBehaviors"]]
        self._responses = api["GatewayResponses"]
        self._console_headers = _console_headers(template.properties("ConsoleHeaders"))
        self._issuer = sign_in

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        visit = Visit(Request(environ))
        try:
            response = self._respond(visit)
        except GatewayRefusal as refusal:
            response = refusal.response(self._responses, visit)
        except HTTPException as error:
            kind = "MISSING_AUTHENTICATION_TOKEN" if isinstance(error, NotFound) else "DEFAULT_4XX"
            response = GatewayRefusal(kind).response(self._responses, visit)
        return response(environ, start_response)

    def _respond(self, visit: Visit) -> Response:
        request = visit.request
        # A web page can point its own name at 127.0.0.1, but it cannot make a browser send another Host.
        if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
            message = "The local server answers only as 127.0.0.1 or localhost."
            raise GatewayRefusal("DEFAULT_4XX", reason="foreign_host", message=message)
        if any(fnmatchcase(visit.raw_path, pattern) for pattern in self._api_paths):
            if request.method == "OPTIONS":
                return Response(status=204, headers=PREFLIGHT_HEADERS)
            return self._api.respond(visit)
        if request.path.startswith(f"{issuer.PREFIX}/"):
            return self._issuer.respond(request)
        if request.path.startswith(f"{transfers.PREFIX}/"):
            return transfers.respond(request)
        return self._console_file(request)

    def _console_file(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            raise NotFound
        response = send_from_directory(shipped("console"), request.path[1:] or "index.html", request.environ)
        del response.date  # The listener sends its own.
        response.headers.update(self._console_headers)
        return response


def _console_headers(policy: dict[str, Any]) -> dict[str, str]:
    security = policy["ResponseHeadersPolicyConfig"]["SecurityHeadersConfig"]
    deployed = security["ContentSecurityPolicy"]["ContentSecurityPolicy"]
    return {
        "Content-Security-Policy": re.sub(r"connect-src [^;]*", "connect-src 'self'", deployed),
        "Referrer-Policy": security["ReferrerPolicy"]["ReferrerPolicy"],
        "X-Content-Type-Options": "nosniff",
    }
