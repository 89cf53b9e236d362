"""OpenAPI 3.1 from the routes' signatures."""

import re
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from decisis.core.access import Tier
from decisis.edge.envelope import Envelope
from decisis.edge.http import HTML, JSON
from decisis.edge.route import Role, Route
from decisis.features.datasets.files import FILE_TYPES
from decisis.features.events.payloads import PAYLOADS
from decisis.store.receipts import KEPT_DAYS, MAX_IDEMPOTENCY_KEY

Schema = dict[str, Any]
Lookup = Callable[[type[BaseModel]], Schema]

_REFUSALS = (400, 401, 403, 404, 409, 413, 422, 429, 500, 503)
_COMPONENT = "#/components/schemas/{model}"
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": False,
    "description": f"For {KEPT_DAYS} days, the same request with the same key gets the first answer again.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_IDEMPOTENCY_KEY},
}
_RELEASED_NAMES = {
    "CatalogEntry": "decisis__features__apps__entry__Entry",
    "JournalEntry": "decisis__core__journal__Entry",
    "ReplayedDecision": "decisis__core__replay__Replayed",
    "ReplayedDelivery": "decisis__features__webhooks__deliveries__Replayed",
}
"""Generated clients name their classes after components, so these keep the names that they were given."""


class _Components(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        return _RELEASED_NAMES.get(name) or super().normalize_name(name)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def openapi_document(routes: Sequence[Route]) -> Schema:
    models: list[type[BaseModel]] = [Envelope, *PAYLOADS.values()]
    for route in routes:
        models += [*route.signature.answers, *filter(None, [route.signature.body])]
    references, definitions = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)],
        ref_template=_COMPONENT,
        schema_generator=_Components,
    )

    def lookup(model: type[BaseModel]) -> Schema:
        return references[model, "validation"]

    paths: dict[str, Schema] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, lookup)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Decisis",
            "version": "1",
            "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
        },
        "security": [{"bearer": []}],
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "responses": {
                "Refusal": {"description": "Refused; branch on `reason`.", **_json(lookup(Envelope))},
                "RefusalOrPage": {
                    "description": "Refused, and as a page if `Accept` names HTML.",
                    "content": {JSON: {"schema": lookup(Envelope)}, HTML: {}},
                },
            },
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _json(schema: Schema) -> Schema:
    return {"content": {JSON: {"schema": schema}}}


def _operation(route: Route, lookup: Lookup) -> Schema:
    family, _, verb = route.function.__module__.partition(".")[2].partition(".")
    operation: Schema = {
        "operationId": f"{family}_{verb}",
        "tags": [family],
        "description": route.description,
        "x-tier": route.tier,
        "parameters": _parameters(route),
        "responses": _responses(route, lookup),
    }
    if route.mcp:
        operation |= {"x-mcp-tool": route.mcp, "x-read-only": route.role is Role.READER}
    if route.tier is Tier.PUBLIC:
        operation["security"] = []
    if route.signature.body:
        operation["requestBody"] = _json(lookup(route.signature.body))
    if route.takes:
        first, *others = route.takes.split()
        operation["requestBody"] = {
            "content": {first: {"schema": {"type": "object"}}, **{each: {} for each in others}}
        }
    if route.signature.takes_file:
        operation["requestBody"]["content"] |= {media_type: {} for media_type in sorted(FILE_TYPES)}
    return operation


def _parameters(route: Route) -> list[Schema]:
    parameters: list[Schema] = []
    for name in re.findall(r"{(\w+)}", route.path):
        kind = "integer" if route.signature.path.get(name) is int else "string"
        parameters.append({"name": name, "in": "path", "required": True, "schema": {"type": kind}})
    if route.signature.query:
        query = route.signature.query.model_json_schema(schema_generator=_Components)
        for name, schema in query["properties"].items():
            required = name in query.get("required", [])
            parameters.append(
                {"name": name, "in": "query", "required": required, "schema": _never_null(schema)}
            )
    return [*parameters, _IDEMPOTENCY_KEY] if route.signature.takes_once else parameters


def _never_null(schema: Schema) -> Schema:
    """A query string has no null: an optional parameter is left out."""
    if "anyOf" not in schema:
        return schema
    given = next(option for option in schema["anyOf"] if option != {"type": "null"})
    return {name: value for name, value in schema.items() if name not in ("anyOf", "default")} | dict(given)


def _responses(route: Route, lookup: Lookup) -> Schema:
    answers = [lookup(model) for model in route.signature.answers]
    content: Schema = {media_type: {} for media_type in route.gives}
    if answers:
        content[JSON] = {"schema": answers[0] if len(answers) == 1 else {"anyOf": answers}}
    body = {"content": content} if content else {}
    refusal = "RefusalOrPage" if HTML in route.gives else "Refusal"
    responses: Schema = {str(status): {"$ref": f"#/components/responses/{refusal}"} for status in _REFUSALS}
    for status in route.statuses:
        responses[str(status)] = {
            "description": HTTPStatus(status).phrase,
            **({} if 300 <= status < 400 else body),
        }
    return dict(sorted(responses.items()))
