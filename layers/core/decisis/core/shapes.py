"""Bases for pydantic models, and validation whose errors start at the place."""

import difflib
import threading
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails

from decisis.core.codec import place
from decisis.core.refusals import Invalid

M = TypeVar("M", bound=BaseModel)

_building = threading.RLock()


class BuiltOnUse(BaseModel):
    """Its schema is built on first use, which keeps cold starts short."""

    model_config = ConfigDict(defer_build=True)

    @classmethod
    def model_rebuild(cls, *, _parent_namespace_depth: int = 2, **options: Any) -> bool | None:
        """Two threads may come first together, and pydantic's build is not safe for that."""
        with _building:
            return super().model_rebuild(_parent_namespace_depth=_parent_namespace_depth + 1, **options)


def build_schemas(base: type[BuiltOnUse] = BuiltOnUse) -> None:
    """Those of all models that are loaded, for a process that lives long."""
    for model in base.__subclasses__():
        model.model_rebuild()
        build_schemas(model)


class Shape(BuiltOnUse):
    """Data that Decisis makes."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)


class StrictInput(BuiltOnUse):
    """Data that a user gives: nothing is coerced, and an unknown key is refused."""

    model_config = ConfigDict(extra="forbid", strict=True, serialize_by_alias=True)


def _exact(value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError("should be a number")
    return Decimal(value)


Number = Annotated[Decimal, BeforeValidator(_exact), WithJsonSchema({"type": "number"})]


class Failure(Shape):
    reason: str
    message: str


class Problem(NamedTuple):
    path: str
    message: str


def invalid(reason: str, problems: Sequence[Problem]) -> Invalid:
    """A refusal that leads with the first problem and lists them all under `errors`."""
    first = problems[0]
    return Invalid(
        reason, f"{first.path}: {first.message}", errors=[each._asdict() for each in problems[:50]]
    )


def validate(model: type[M], value: Any, reason: str = "invalid_request") -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        details = error.errors(include_url=False, include_input=False)
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        details.sort(key=lambda detail: detail["type"] != "extra_forbidden")
        raise invalid(reason, [_problem(model, detail) for detail in details[:50]]) from None


def suggestion(name: str, known: Sequence[str]) -> str:
    """` Did you mean 'x'?` for the nearest known name, or nothing."""
    by_folded = {each.casefold(): each for each in known}
    nearest = difflib.get_close_matches(name[:100].casefold(), by_folded, n=1, cutoff=0.5)
    return f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""


def _problem(model: type[BaseModel], detail: ErrorDetails) -> Problem:
    path = detail["loc"]
    if detail["type"] == "extra_forbidden":
        return Problem(place(path), "unknown key." + suggestion(str(path[-1]), _keys_at(model, path[:-1])))
    if detail["type"] in ("model_type", "dict_type"):
        return Problem(place(path), "should be an object")
    return Problem(place(path), detail["msg"].removeprefix("Value error, ").removeprefix("Input "))


def _keys_at(model: type[BaseModel], path: Sequence[str | int]) -> list[str]:
    for step in path:
        field = model.model_fields.get(str(step))
        model = next(_models_in(field.annotation), model) if field else model
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
