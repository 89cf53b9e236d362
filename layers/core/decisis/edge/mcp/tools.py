"""Which tools a caller is offered, and calling one."""

import re
from dataclasses import replace
from typing import Any

from mcp_types import CallToolResult, TextContent, Tool, ToolAnnotations

from decisis.core import access, codec
from decisis.core.access import Caller, Need, Tier
from decisis.core.refusals import Invalid, Refusal
from decisis.edge.admission import admit, app_found_via
from decisis.edge.calls import View
from decisis.edge.directory import route_at
from decisis.edge.envelope import refuse
from decisis.edge.http import Reply, Request
from decisis.edge.mcp.schemas import FixedTool, fixed_tools
from decisis.edge.route import Route
from decisis.features.apps.catalog import all_apps
from decisis.features.apps.entry import entry

_APP_PREFIX = "app_"
_RUN_TOOL = "run_app"


def offered(call: View) -> list[Tool]:
    runnable = [
        app for app in all_apps(call.reader) if app.live and access.may(call.caller, Tier.RUN, app.id)
    ]
    of_apps = [
        Tool(
            name=each.endpoints.mcp_tool,
            title=each.display_name,
            description=each.description or f"Run the decision app '{each.display_name}'.",
            input_schema=each.input_schema,
        )
        for each in map(entry, runnable)
    ]
    return of_apps + [
        Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema,
            annotations=ToolAnnotations(read_only_hint=tool.read_only),
        )
        for tool in fixed_tools().values()
        if _of_use(call.caller, tool)
    ]


def is_tool(name: str) -> bool:
    return name in fixed_tools() or name.startswith(_APP_PREFIX)


def call_tool(call: View, name: str, arguments: dict[str, Any]) -> CallToolResult:
    if name not in fixed_tools():
        name, arguments = _RUN_TOOL, arguments | {"app_id": name.removeprefix(_APP_PREFIX).replace("_", "-")}
    tool = fixed_tools()[name]
    route = route_at(tool.method, tool.path)
    try:
        request = _request(call.request, route, arguments)
        reply = route.serve(request, admit(call.caller, route.tier, route.path, request.path_parameters))
    except Refusal as refusal:
        reply = refuse(refusal, call.request)
    return _result(reply)


def _of_use(caller: Caller, tool: FixedTool) -> bool:
    """Whether the caller may use it on any app at all."""
    app_ids = [caller.app_id, *(caller.grants or ())]
    needs = (Need(tool.tier, app_found_via(tool.path), app_id) for app_id in app_ids)
    return any(access.refusal(caller, need) is None for need in needs)


def _request(outer: Request, route: Route, arguments: dict[str, Any]) -> Request:
    rest, path_parameters = dict(arguments), {}
    for name in re.findall(r"{(\w+)}", route.path):
        if not isinstance(value := rest.pop(name, None), str | int) or value == "":
            raise Invalid("invalid_request", f"{name}: is required.")
        path_parameters[name] = str(value)
    request = Request(outer.id, route.method, outer.path, path_parameters)
    if route.signature.body:
        return replace(request, body=codec.encode(rest))
    return replace(request, query={name: value for name, value in rest.items() if value is not None})


def _result(reply: Reply[Any]) -> CallToolResult:
    location = reply.headers.get("location")
    structured = reply.body.model_dump() if reply.body else {"url": location} if location else None
    text = reply.text if structured is None else codec.encode(structured).decode()
    return CallToolResult(
        content=[TextContent(text=text)], structured_content=structured, is_error=reply.status >= 400
    )
