"""Which other origins may read an answer: only those of an embedded surface, with its own token."""

from decisis.core.access import Caller
from decisis.edge.http import Request


def cors_headers(request: Request, caller: Caller) -> dict[str, str]:
    origin = request.headers.get("origin")
    if origin is None or origin not in caller.origins:
        return {}
    return {
        "access-control-allow-origin": origin,
        "access-control-expose-headers": "etag, x-request-id",
        "vary": "origin",
    }
