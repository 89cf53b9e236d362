"""The distribution: one address for the API, the console, and locally the issuer and signed URLs too."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.utils import send_from_directory

from decisis.core.refusals import Unavailable
from decisis_local.stack.functions import Function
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
_CONSOLE = "console/dist"
NO_CONSOLE = (
    "This copy of Decisis has the whole API but no console, which takes Node.js 20.19 or later to build. "
    "With Node.js installed, run `make console` in a checkout, or install Decisis again."
)

Page = Callable[[Request], Response]


def console_is_built() -> bool:
    return (shipped(_CONSOLE) / "index.html").exists()


class Gateway:
    """A WSGI application."""

    def __init__(
        self,
        template: Template,
        functions: dict[str, Function],
        pages: Mapping[str, Page],
        public_origin: str = "",
        issuer_origins: Sequence[str] = (),
    ) -> None:
        """`pages` answer what lies under their paths, beside the API and the console."""
        api = template.document["Resources"]["Api"]["Properties"]
        distribution = template.document["Resources"]["Distribution"]["Properties"]["DistributionConfig"]
        self._api = Api(functions, api["BinaryMediaTypes"])
        self._api_paths = [behavior["PathPattern"] for behavior in distribution["CacheBehaviors"]]
        self._responses = template.resolve(api["GatewayResponses"])
        self._console_headers = _console_headers(template.properties("ConsoleHeaders"), issuer_origins)
        self._pages = pages
        self._public_scheme, _, self._public_host = public_origin.partition("://")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A web page can point its own name at this server, but it cannot make a browser send another Host.
        host = environ.get("HTTP_HOST", "").lower()
        usual_port = ":443" if self._public_scheme == "https" else ":80"
        known = _OWN_HOST.fullmatch(host) or (host and host.removesuffix(usual_port) == self._public_host)
        if (
            self._public_host
        ):  # What is written from the request names the public address, whatever a proxy sent.
            environ |= {"HTTP_HOST": self._public_host, "wsgi.url_scheme": self._public_scheme}
        visit = Visit(Request(environ))
        try:
            if not known:
                message = f"This server answers only as {self._public_host or '127.0.0.1'} or localhost."
                raise GatewayRefusal("DEFAULT_4XX", reason="foreign_host", message=message)
            response = self._respond(visit)
        except Unavailable as outage:
            refusal = GatewayRefusal("AUTHORIZER_FAILURE", reason=outage.reason, message=outage.message)
            response = refusal.response(self._responses, visit)
        except GatewayRefusal as refusal:
            response = refusal.response(self._responses, visit)
        except HTTPException as error:
            kind = "MISSING_AUTHENTICATION_TOKEN" if isinstance(error, NotFound) else "DEFAULT_4XX"
            response = GatewayRefusal(kind).response(self._responses, visit)
        return response(environ, start_response)

    def _respond(self, visit: Visit) -> Response:
        request = visit.request
        if any(fnmatchcase(visit.raw_path, pattern) for pattern in self._api_paths):
            if request.method == "OPTIONS":
                return Response(status=204, headers=PREFLIGHT_HEADERS)
            return self._api.respond(visit)
        for prefix, page in self._pages.items():
            if request.path.startswith(f"{prefix}/"):
                return page(request)
        return self._console_file(request)

    def _console_file(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            raise NotFound
        if console_is_built():
            name = request.path[1:] or "index.html"
            response = send_from_directory(shipped(_CONSOLE), name, request.environ)
        elif request.path == "/":
            response = Response(NO_CONSOLE, 503, mimetype="text/plain")
        else:
            raise NotFound
        response.headers.update(self._console_headers)
        return response


def _console_headers(policy: dict[str, Any], issuer_origins: Sequence[str]) -> dict[str, str]:
    security = policy["ResponseHeadersPolicyConfig"]["SecurityHeadersConfig"]
    deployed = security["ContentSecurityPolicy"]["ContentSecurityPolicy"]
    return {
        "Content-Security-Policy": re.sub(
            r"connect-src [^;]*", " ".join(["connect-src 'self'", *issuer_origins]), deployed
        ),
        "Referrer-Policy": security["ReferrerPolicy"]["ReferrerPolicy"],
        "X-Content-Type-Options": "nosniff",
    }
