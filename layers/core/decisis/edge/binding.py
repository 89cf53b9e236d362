"""Fill a handler's parameters from a request, by their names and annotations."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel

from decisis.core import codec
from decisis.core.access import Tier
from decisis.core.refusals import Invalid, NotFound, Unauthenticated, Unreadable
from decisis.core.shapes import Shape, validate
from decisis.edge.admission import Admission
from decisis.edge.calls import View
from decisis.edge.http import Reply, Request
from decisis.features.datasets.files import FILE_TYPES, File
from decisis.store.receipts import MAX_IDEMPOTENCY_KEY, Once

_UNTYPED = (Reply, Shape, BaseModel)


@dataclass(frozen=True)
class Signature:
    """`call`, `request`, `query`, `body` and `once` are filled by name, and all else from the path."""

    call: type[View] | None
    takes_request: bool
    query: type[BaseModel] | None
    body: type[BaseModel] | None
    takes_file: bool
    takes_once: bool
    path: dict[str, type]
    answers: list[type[BaseModel]]

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Signature":
        hints = get_type_hints(function)
        bodies = _alternatives(hints.pop("body", None))
        return cls(
            call=hints.pop("call", None),
            takes_request=hints.pop("request", None) is not None,
            query=hints.pop("query", None),
            body=next((body for body in bodies if body is not File), None),
            takes_file=File in bodies,
            takes_once=hints.pop("once", None) is not None,
            answers=[model for model in _alternatives(hints.pop("return")) if model not in _UNTYPED],
            path=hints,
        )

    def bind(self, request: Request, admission: Admission | None, tier: Tier) -> dict[str, Any]:
        arguments = {
            name: _path_value(request.path_parameters[name], kind) for name, kind in self.path.items()
        }
        if self.call:
            if admission is None:
                raise Unauthenticated("unauthenticated", "This route needs a credential.")
            arguments["call"] = self.call(request, admission, tier)
            if self.takes_once:
                arguments["once"] = _once(request, admission)
        if self.takes_request:
            arguments["request"] = request
        if self.query:
            arguments["query"] = _query(self.query, request)
        if self.takes_file and request.media_type in FILE_TYPES:
            arguments["body"] = File(request.body, request.media_type)
        elif self.body:
            arguments["body"] = validate(self.body, self._json(request))
        return arguments

    def _json(self, request: Request) -> Any:
        try:
            return codec.decode(request.body.strip() or b"{}")
        except Unreadable as refusal:
            if self.takes_file and request.media_type != "application/json":
                refusal.message += (
                    ". To send a file, make it the body and set Content-Type, such as text/csv."
                )
            raise


def _alternatives(annotation: Any) -> list[Any]:
    """The members of a union, or what a `Reply` holds."""
    if arguments := get_args(annotation):
        return [each for argument in arguments for each in _alternatives(argument)]
    return [] if annotation is None else [annotation]


def _path_value(text: str, kind: type) -> Any:
    if kind is not int:
        return text
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    raise NotFound("The path holds something else where a number belongs.")


def _once(request: Request, admission: Admission) -> Once:
    """A key is its caller's own, on one path. It salts the fingerprint, since a body may hold a secret."""
    if (key := request.headers.get("idempotency-key")) is None:
        return Once()
    if not 1 <= len(key) <= MAX_IDEMPOTENCY_KEY:
        raise Invalid(
            "invalid_request", f"Idempotency-Key: should have 1 to {MAX_IDEMPOTENCY_KEY} characters."
        )
    name = codec.digest([admission.caller.id, request.path, key])
    return Once(name, codec.digest([key, dict(request.query), codec.sha256(request.body)]))


def _query(model: type[BaseModel], request: Request) -> BaseModel:
    try:
        return validate(model, {name: value for name, value in request.query.items() if value != ""})
    except Invalid as error:
        raise Unreadable("invalid_query", error.message, **error.details) from None
