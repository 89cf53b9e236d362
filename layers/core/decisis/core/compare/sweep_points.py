"""The values that a sweep is asked for, and the points that it answers with. None of it needs the engine."""

from decimal import Context, Decimal
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from decisis.core.codec import MAX_DIGITS, plain
from decisis.core.shapes import Number, Shape, StrictInput

MAX_VALUES = 100
_EXACT = Context(prec=MAX_DIGITS)
_STEP = Context(prec=12)


class SweptValues(StrictInput):
    """Either `values`, or `steps` evenly spaced values of which `from` is the first and `to` the last."""

    param: str
    values: Annotated[list[Number], Field(min_length=1, max_length=MAX_VALUES)] | None = None
    start: Number | None = Field(default=None, alias="from")
    to: Number | None = None
    steps: Annotated[int, Field(ge=2, le=MAX_VALUES)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _range_may_stand_under_values(cls, body: Any) -> Any:
        if isinstance(body, dict) and isinstance(body.get("values"), dict):
            return {**body, "values": None, **body["values"]}
        return body

    @model_validator(mode="after")
    def _has_values_or_a_range(self) -> Self:
        given = sum(part is not None for part in (self.start, self.to, self.steps))
        if given != (3 if self.values is None else 0):
            raise ValueError("needs either values, or from, to and steps")
        return self

    def swept(self) -> list[Decimal]:
        if self.start is None or self.to is None or self.steps is None:
            return self.values or []
        span = _EXACT.subtract(self.to, self.start)
        offsets = (
            _STEP.divide(_EXACT.multiply(span, step), self.steps - 1) for step in range(self.steps - 1)
        )
        return [*(Decimal(plain(_EXACT.add(self.start, offset))) for offset in offsets), self.to]


class Point(Shape):
    value: Number
    passed: int = 0
    failed: int = 0
    indeterminate: int = 0
    auto: int = 0
    flips: int = 0
    acceptance_score: Number | None = None
    decisions: dict[str, int] = Field(default_factory=dict, exclude_if=lambda counts: not counts)
    """In an app with tables or `logic.decision`."""


class StableRange(Shape):
    start: Number = Field(validation_alias="from", serialization_alias="from")
    to: Number
