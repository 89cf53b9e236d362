"""The template's functions, invoked as Lambda does: JSON in, JSON out, with a context."""

import importlib
import re
import threading
import time
import uuid
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from msgspec import json

from decisis import clock
from decisis_local.stack.template import ACCOUNT, REGION, Template

MAX_PAYLOAD_BYTES = 6 * 1024 * 1024

running: ContextVar["Function | None"] = ContextVar("running", default=None)
_importing = threading.Lock()  # Two threads that import one package tree can see it half made.
_loaded: dict[str, ModuleType] = {}


class PayloadTooLarge(Exception):
    """The event is past Lambda's limit, so the function was not invoked."""


@dataclass(frozen=True)
class LambdaContext:
    function_name: str
    invoked_function_arn: str
    memory_limit_in_mb: int
    deadline: float
    function_version: str = "$LATEST"
    aws_request_id: str = field(default_factory=lambda: str(uuid.uuid4()))

    def get_remaining_time_in_millis(self) -> int:
        return max(0, int((self.deadline - time.monotonic()) * 1000))


@dataclass(frozen=True)
class Function:
    name: str
    handler: str
    role: str
    memory: int
    timeout: int
    events: list[dict[str, Any]]

    def triggers(self, kind: str) -> list[dict[str, Any]]:
        return [event["Properties"] for event in self.events if event["Type"] == kind]

    def load(self) -> Any:
        if self.handler not in _loaded:
            with _importing:
                _loaded[self.handler] = importlib.import_module(self.handler.rpartition(".")[0])
        return getattr(_loaded[self.handler], self.handler.rpartition(".")[2])

    def invoke(self, event: dict[str, Any]) -> Any:
        payload = json.encode(event)
        if len(payload) > MAX_PAYLOAD_BYTES:
            raise PayloadTooLarge
        handler = self.load()
        arn = f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:{self.name}"
        context = LambdaContext(self.name, arn, self.memory, time.monotonic() + self.timeout)
        token = running.set(self)
        try:
            answer = json.encode(handler(json.decode(payload), context))
        finally:
            running.reset(token)
        if len(answer) > MAX_PAYLOAD_BYTES:
            raise ValueError(f"{self.name} answered with {len(answer)} bytes, past Lambda's limit.")
        return json.decode(answer)


def functions_of(template: Template) -> dict[str, Function]:
    defaults = template.document["Globals"]["Function"]
    routes = _routes_of(template)
    return {
        name: Function(
            name=name,
            handler=function["Handler"],
            role=template.document["Resources"][name]["Properties"]["Role"]["Fn::GetAtt"][0],
            memory=function.get("MemorySize", defaults["MemorySize"]),
            timeout=function.get("Timeout", defaults["Timeout"]),
            events=[*function.get("Events", {}).values(), *routes.get(name, [])],
        )
        for name, function in template.of_type("AWS::Serverless::Function").items()
    }


def sweep(functions: Mapping[str, Function], *, restarted: bool) -> None:
    """One tick of the schedule. A restarted sweeper knows that no work is under way."""
    [sweeper] = [function for function in functions.values() if function.triggers("Schedule")]
    scheduled = {"source": "aws.events", "detail-type": "Scheduled Event", "time": clock.now()}
    sweeper.invoke({**scheduled, "id": clock.new_id(), "detail": {"restarted": True} if restarted else {}})


def _routes_of(template: Template) -> dict[str, list[dict[str, Any]]]:
    """The operations of the API's definition, written as `Api` events of the functions that they call."""
    events: dict[str, list[dict[str, Any]]] = {}
    for path, methods in template.document["Resources"]["Api"]["Properties"]["DefinitionBody"][
        "paths"
    ].items():
        for method, operation in methods.items():
            [name] = re.findall(r"(\w+)\.Arn", operation["x-amazon-apigateway-integration"]["uri"]["Fn::Sub"])
            public = {"Auth": {"Authorizer": "NONE"}} if operation.get("security") == [{"NONE": []}] else {}
            route = {"Path": path, "Method": method.upper(), **public}
            events.setdefault(name, []).append({"Type": "Api", "Properties": route})
    return events
