"""JSON-RPC for MCP: one message in, one answer out, and no session.

The messages are the official package's types. Its server runs on ASGI and reads numbers as floats,
so it is not used.
"""

from typing import Any

import mcp_types as mcp
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, KNOWN_PROTOCOL_VERSIONS, LATEST_HANDSHAKE_VERSION
from pydantic import BaseModel, ValidationError

from decisis.core import access, codec
from decisis.core.access import Need, Tier
from decisis.core.refusals import Invalid, Unreadable
from decisis.edge.calls import View
from decisis.edge.http import Reply
from decisis.edge.mcp import tools
from decisis.edge.mcp.revisions import Fault, uses_handshake

_INSTRUCTIONS = (
    "Each app_<slug> tool runs one decision app. To build an app: create_app or save_draft, run_app with "
    "dry_run, save_acceptance, check_acceptance, verdict_diff, publish_version, enable_app. An app's content "
    "holds contract.reads and logic.cards, each card {id, sentence, require} with require in CEL; "
    "get_version shows one and validate_manifest checks one. A refusal is a tool error: branch on its reason."
)
_SERVER = mcp.Implementation(name="decisis", version="1")
_CAPABILITIES = mcp.ServerCapabilities(tools=mcp.ToolsCapability(list_changed=False))


def answer(call: View) -> Reply[Any]:
    if call.caller.workspace_id is None:
        access.require(call.caller, Need(Tier.READ))  # Every tool would refuse it, and this says why.
    request_id = None
    try:
        message = _message(call)
        if "id" not in message or "method" not in message:
            return Reply(
                status=202
            )  # A notification, or an answer to a request that this server never makes.
        request = mcp.JSONRPCRequest.model_validate(message)
        request_id = request.id
        handle = _after_handshake if uses_handshake(call.request.headers, request) else _without_handshake
        result = handle(call, request.method, request.params or {})
        return _reply(200, id=request_id, result=result.model_dump(by_alias=True, exclude_none=True))
    except ValidationError as error:
        code = mcp.INVALID_REQUEST if request_id is None else mcp.INVALID_PARAMS
        first = error.errors()[0]
        fault = Fault(
            code, f"{codec.place(first['loc'])}: {first['msg']}", 400 if request_id is None else 200
        )
    except Fault as raised:
        fault = raised
    return _reply(fault.status, id=request_id, error=fault.error)


def _message(call: View) -> dict[str, Any]:
    try:
        message = codec.decode(call.request.body)
    except (Unreadable, Invalid) as refusal:
        raise Fault(mcp.PARSE_ERROR, refusal.message, 400) from None
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        raise Fault(mcp.INVALID_REQUEST, "Send one JSON-RPC 2.0 message.", 400)
    return message


def _after_handshake(call: View, method: str, params: dict[str, Any]) -> BaseModel:
    if method == "initialize":
        asked = mcp.InitializeRequestParams.model_validate(params).protocol_version
        return mcp.InitializeResult(
            protocol_version=asked if asked in HANDSHAKE_PROTOCOL_VERSIONS else LATEST_HANDSHAKE_VERSION,
            capabilities=_CAPABILITIES,
            server_info=_SERVER,
            instructions=_INSTRUCTIONS,
        )
    return mcp.EmptyResult() if method == "ping" else _of_tools(call, method, params, unknown_status=200)


def _without_handshake(call: View, method: str, params: dict[str, Any]) -> BaseModel:
    result: mcp.Result
    if method == "server/discover":
        result = mcp.DiscoverResult(
            supported_versions=list(KNOWN_PROTOCOL_VERSIONS),
            capabilities=_CAPABILITIES,
            instructions=_INSTRUCTIONS,
        )
    else:
        result = _of_tools(call, method, params, unknown_status=404)
    result.meta = {mcp.SERVER_INFO_META_KEY: _SERVER.model_dump(exclude_none=True)}
    return result


def _of_tools(call: View, method: str, params: dict[str, Any], unknown_status: int) -> mcp.Result:
    if method == "tools/list":
        return mcp.ListToolsResult(tools=tools.offered(call))
    if method == "tools/call":
        wanted = mcp.CallToolRequestParams.model_validate(params)
        if not tools.is_tool(wanted.name):
            raise Fault(mcp.INVALID_PARAMS, f"Unknown tool: {wanted.name[:100]}")
        return tools.call_tool(call, wanted.name, wanted.arguments or {})
    raise Fault(mcp.METHOD_NOT_FOUND, f"Unknown method: {method[:100]}", unknown_status)


def _reply(status: int, **fields: Any) -> Reply[Any]:
    text = codec.encode({"jsonrpc": "2.0", **fields}).decode()
    return Reply(status=status, text=text, headers={"content-type": "application/json"})
