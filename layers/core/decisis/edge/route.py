"""`@route`: declare a route once, on its handler. The template, OpenAPI and MCP are made from it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from decisis.core.access import Tier
from decisis.core.language.guard import guarded_by
from decisis.core.refusals import Refusal
from decisis.edge.admission import Admission
from decisis.edge.binding import Signature
from decisis.edge.calls import Call
from decisis.edge.cors import cors_headers
from decisis.edge.envelope import refuse
from decisis.edge.http import Reply, Request
from decisis.edge.log import logger
from decisis.resource_guard import ResourceGuard
from decisis.store.receipts import Once
from decisis.store.scope import until_uncontended

Handler = Callable[..., BaseModel | Reply[Any]]

HEAVY = 3008
"""Memory in MB for a function that reads whole files or episodes. Lambda gives CPU in proportion."""

_ANY_ORIGIN = {"access-control-allow-origin": "*"}


class Role(StrEnum):
    """The IAM role of the route's function."""

    READER = "ReaderRole"
    WRITER = "WriterRole"
    RUNNER = "RunnerRole"


@dataclass(frozen=True)
class Route:
    function: Handler
    method: str
    path: str
    tier: Tier
    statuses: tuple[int, ...]
    declared_role: Role | None
    memory: int | None
    mcp: str | None
    takes: str | None
    gives: tuple[str, ...]
    any_origin: bool
    duckdb: bool

    @cached_property
    def signature(self) -> Signature:
        return Signature.of(self.function)

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def role(self) -> Role:
        """Unless declared, the least that the handler's `call` needs."""
        writes = self.signature.call is not None and issubclass(self.signature.call, Call)
        return self.declared_role or (Role.WRITER if writes else Role.READER)

    def __call__(self, event: Mapping[str, Any], context: object) -> dict[str, Any]:
        """The Lambda entry point."""
        request = Request.of_event(event)
        shared: Mapping[str, str] = _ANY_ORIGIN if self.any_origin else {}
        try:
            admission = None if self.tier is Tier.PUBLIC else Admission.of_event(event)
            shared = shared or (cors_headers(request, admission.caller) if admission else {})
            return _with_headers(self.serve(request, admission), shared).to_event(request.id)
        except Refusal as refusal:
            return _with_headers(refuse(refusal, request), shared).to_event(request.id)
        except Exception:
            logger().exception("Unhandled error", extra={"request_id": request.id, "route": self.path})
            failure = Refusal(
                "internal_error", "Something went wrong on our side. The request id is in the log."
            )
            return _with_headers(refuse(failure, request), shared).to_event(request.id)

    def serve(self, request: Request, admission: Admission | None) -> Reply[Any]:
        """Run the handler, and again from its first read whenever its commit loses to another writer."""
        if admission:
            admission.enforce()
        request.check_size()
        with guarded_by(ResourceGuard):
            answer = until_uncontended(
                lambda: self._answer(self.signature.bind(request, admission, self.tier))
            )
        return answer if isinstance(answer, Reply) else Reply(answer, self.statuses[0])

    def _answer(self, arguments: dict[str, Any]) -> BaseModel | Reply[Any]:
        once: Once | None = arguments.get("once")
        earlier = once.earlier(arguments["call"].reader, self.signature.answers[0]) if once else None
        return earlier or self.function(**arguments)


def route(
    line: str,
    tier: Tier,
    *,
    status: int | tuple[int, ...] = 200,
    role: Role | None = None,
    memory: int | None = None,
    mcp: str | None = None,
    takes: str | None = None,
    gives: tuple[str, ...] = (),
    any_origin: bool = False,
    duckdb: bool = False,
) -> Callable[[Handler], Route]:
    """`status` lists the statuses of success, the usual one first. `mcp` names the route as a tool.

    `takes` and `gives` are the media types of bodies that are not our models.
    `any_origin` lets every web page read the answers. No route takes cookies, so a page needs its own token.
    `duckdb` gives its function that layer.
    """
    method, path = line.split()
    statuses = (status,) if isinstance(status, int) else status
    return lambda function: Route(
        function, method, path, tier, statuses, role, memory, mcp, takes, gives, any_origin, duckdb
    )


def _with_headers(reply: Reply[Any], headers: Mapping[str, str]) -> Reply[Any]:
    return replace(reply, headers={**reply.headers, **headers})
