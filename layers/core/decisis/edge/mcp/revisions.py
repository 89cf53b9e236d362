"""Which revision of MCP a request speaks.

Up to 2025-11-25 a client names it in a header, after a handshake. From 2026-07-28 there is no handshake:
each request carries it in `_meta`, and repeats its revision, method and tool in headers for proxies to read.
"""

from collections.abc import Mapping
from typing import Any

import mcp_types as mcp
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, KNOWN_PROTOCOL_VERSIONS, LATEST_HANDSHAKE_VERSION


class Fault(Exception):
    """A JSON-RPC error, with its HTTP status."""

    def __init__(self, code: int, message: str, status: int = 200, **more: Any) -> None:
        self.error, self.status = {"code": code, "message": message, **more}, status


def uses_handshake(headers: Mapping[str, str], request: mcp.JSONRPCRequest) -> bool:
    """Raises `Fault` for a revision that is unknown, and for a request that breaks its revision's rules."""
    revision = headers.get("mcp-protocol-version", LATEST_HANDSHAKE_VERSION)
    if revision not in KNOWN_PROTOCOL_VERSIONS:
        data = {"supported": list(KNOWN_PROTOCOL_VERSIONS), "requested": revision[:100]}
        raise Fault(
            mcp.UNSUPPORTED_PROTOCOL_VERSION, "This server does not speak that revision.", 400, data=data
        )
    if revision in HANDSHAKE_PROTOCOL_VERSIONS:
        return True
    params = request.params or {}
    meta, needed = params.get("_meta"), (mcp.PROTOCOL_VERSION_META_KEY, mcp.CLIENT_CAPABILITIES_META_KEY)
    if not isinstance(meta, dict) or any(key not in meta for key in needed):
        raise Fault(mcp.INVALID_PARAMS, f"params._meta needs {' and '.join(needed)}.", 400)
    repeated = {"mcp-protocol-version": meta[mcp.PROTOCOL_VERSION_META_KEY], "mcp-method": request.method}
    if request.method == "tools/call":
        repeated["mcp-name"] = params.get("name")  # Our tools' names are ASCII, so none comes encoded.
    for name, value in repeated.items():
        if headers.get(name) != value:
            raise Fault(mcp.HEADER_MISMATCH, f"The header {name} differs from the request's body.", 400)
    return False
