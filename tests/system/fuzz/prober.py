"""Sends requests to an operation, and holds each answer to the OpenAPI document."""

import json
import re
from urllib.parse import quote

import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from decisis.edge.directory import openapi_text
from tests.harness.apps import loads
from tests.system.fuzz.world import World

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# With its security scheme, Schemathesis would draw tokens, and every request would end at a 401.
SCHEMA = schemathesis.openapi.from_dict(json.loads(openapi_text()) | {"security": []})
OPERATIONS = {each.ok().label: each.ok() for each in SCHEMA.get_all_operations()}
_CALLERS = {"decide": "decider", "master": "master"}
_HARMLESS = re.compile(
    "validate|/replay|acceptance|presentation|floor|pin$|/mcp|/oauth|heartbeat|assign|compile|session|account"
    "|^(PUT|PATCH) /v1/(?!apps)|/versions$|/enable|secret|/workspaces|/uploads"
)
"""Writes after which the same request would succeed again, so that the world can stay."""


def entitled(operation):
    """The caller who gets past the operation's tier."""
    return _CALLERS.get(operation.definition.raw["x-tier"], "owner")


def stand_in_ids(operation):
    """Schemathesis needs some. What is sent holds real ones."""
    return dict.fromkeys(re.findall(r"{(\w+)}", operation.path), 1)


class Prober:
    def __init__(self, stack):
        self.sent, self._findings = 0, []
        self._stack, self._worlds = stack, {}

    def world(self, operation):
        if operation.path not in self._worlds:
            self._worlds = {operation.path: World(self._stack, operation.path)}
        return self._worlds[operation.path]

    def send(self, operation, caller=None, ids=None, query="", **request):
        """Path parameters are real ids, but for those in `ids`, which go into the path as they are."""
        world = self.world(operation)
        path = re.sub(
            r"{(\w+)}",
            lambda found: (ids or {}).get(found[1]) or quote(str(getattr(world, found[1])), safe=""),
            operation.path,
        )
        client = world.client(caller or entitled(operation))
        answer = client.request(operation.method, f"{path}?{query}" if query else path, **request)
        self.sent += 1
        request["query"] = query
        self._check(operation, answer, request)
        if answer.is_success and operation.method != "get":
            self._follow_up(operation, world, request)
        return answer

    def assert_nothing_found(self):
        assert not self._findings, f"{len(self._findings)} findings:\n" + "\n".join(self._findings[:12])

    def _follow_up(self, operation, world, request):
        """What was accepted must also be read back and worked on. It may have spent the world's ids."""
        if operation.definition.raw["tags"][0] in ("apps", "logic"):
            self._check(OPERATIONS["GET /v1/apps"], world.owner.get("/v1/apps"), request)
        if operation.label in ("PATCH /v1/apps/{app_id}", "PUT /v1/apps/{app_id}/logic"):
            world.app.post("/versions/2/publish")
            answer = world.app.post("/runs", input=loads(a=1, b=None))
            self._check(OPERATIONS["POST /v1/apps/{app_id}/runs"], answer, request)
        if dead := self._stack.drain(allow_dead_letters=True):
            self._findings.append(f"{dead[0][0]} failed after {operation.label} {_brief(request)}")
        if not _HARMLESS.search(operation.label):
            self._worlds.clear()

    def _check(self, operation, answer, request):
        problems = []
        try:
            operation.Case(path_parameters=stand_in_ids(operation)).validate_response(answer, checks=CHECKS)
        except FailureGroup as group:
            problems += [f"{failure.title}: {failure.message[:200]}" for failure in group.exceptions]
        documented = operation.definition.raw["responses"].get(str(answer.status_code), {})
        if answer.content and documented.keys() == {"description"}:
            problems.append("A body where none is documented")
        if problems:
            self._findings.append(f"{problems} {answer.url.path[:150]} {_brief(request)} {answer.text[:150]}")


def _brief(request):
    return re.sub(r"(.{1,12}?)\1{15,}", r"\1…", ascii(request)[:20_000])[:700]
