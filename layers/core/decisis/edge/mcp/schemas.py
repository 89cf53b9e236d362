"""The fixed tools, read from the routes' OpenAPI description so that listing them imports no handler."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from decisis.core.access import Tier
from decisis.edge.directory import openapi

_COMPONENTS = "#/components/schemas/"


@dataclass(frozen=True)
class FixedTool:
    name: str
    method: str
    path: str
    tier: Tier
    description: str
    read_only: bool
    input_schema: dict[str, Any]


@cache
def fixed_tools() -> dict[str, FixedTool]:
    tools = (
        FixedTool(
            name=operation["x-mcp-tool"],
            method=method.upper(),
            path=path,
            tier=Tier(operation["x-tier"]),
            description=operation["description"],
            read_only=method == "get" or operation["x-read-only"],
            input_schema=_input_schema(operation),
        )
        for path, operations in openapi()["paths"].items()
        for method, operation in operations.items()
        if "x-mcp-tool" in operation
    )
    return {tool.name: tool for tool in tools}


def _input_schema(operation: dict[str, Any]) -> dict[str, Any]:
    """One flat object: the parameters of the path and the query, and the fields of the body."""
    parameters = [each for each in operation["parameters"] if each["in"] != "header"]
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    fields = _component(body["$ref"]) if body else {}
    schema = {
        "type": "object",
        "properties": {each["name"]: each["schema"] for each in parameters} | fields.get("properties", {}),
        "required": [each["name"] for each in parameters if each["required"]] + fields.get("required", []),
    }
    definitions: dict[str, Any] = {}
    waiting = list(_references(schema))
    for reference in waiting:
        if (name := reference.removeprefix(_COMPONENTS)) not in definitions:
            definitions[name] = _component(reference)
            waiting += _references(definitions[name])
    local: dict[str, Any] = _localized(schema | ({"$defs": definitions} if definitions else {}))
    return local


def _component(reference: str) -> dict[str, Any]:
    found: dict[str, Any] = openapi()["components"]["schemas"][reference.removeprefix(_COMPONENTS)]
    return found


def _references(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict | list):
        for child in schema.values() if isinstance(schema, dict) else schema:
            yield from _references(child)
    elif isinstance(schema, str) and schema.startswith(_COMPONENTS):
        yield schema


def _localized(schema: Any) -> Any:
    if isinstance(schema, dict):
        return {name: _localized(child) for name, child in schema.items()}
    if isinstance(schema, list):
        return [_localized(child) for child in schema]
    return schema.replace(_COMPONENTS, "#/$defs/") if isinstance(schema, str) else schema
