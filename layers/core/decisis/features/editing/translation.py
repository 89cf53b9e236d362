"""Expressions into structured conditions, and back."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from decisis.core.language.conditions.models import Condition, Value
from decisis.core.language.conditions.reading import read_condition, read_value
from decisis.core.language.conditions.writing import write_condition, write_value
from decisis.core.language.parser import MAX_LENGTH, parse
from decisis.core.language.syntax import Mistake
from decisis.core.refusals import TooLarge
from decisis.core.shapes import Shape, StrictInput

_MOST_CHARACTERS = 256 * 1024


class Translatable(StrictInput):
    expression: Annotated[str, Field(max_length=MAX_LENGTH)] | None = None
    condition: Condition | None = None
    value: Value | None = None

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if [self.expression, self.condition, self.value].count(None) != 2:
            raise ValueError("give one of expression, condition and value.")
        return self

    def written(self) -> str:
        if self.condition:
            return write_condition(self.condition)
        return write_value(self.value) if self.value else self.expression or ""


class TranslationRequest(StrictInput):
    items: Annotated[list[Translatable], Field(max_length=2000)]


class Translation(Shape):
    """`condition` and `value` are null where the expression has no such form, or has an `error`."""

    expression: str
    condition: Condition | None = None
    value: Value | None = None
    error: str | None = None


class Translations(Shape):
    items: list[Translation]


def translate(request: TranslationRequest) -> Translations:
    expressions = [item.written() for item in request.items]
    if sum(map(len, expressions)) > _MOST_CHARACTERS:
        message = f"items: more than the limit of {_MOST_CHARACTERS:,} characters of expressions."
        raise TooLarge("body_too_large", message)
    return Translations(items=list(map(_translation, expressions)))


def _translation(expression: str) -> Translation:
    try:
        tree = parse(expression)
    except Mistake as mistake:
        return Translation(expression=expression, error=str(mistake))
    return Translation(expression=expression, condition=read_condition(tree), value=read_value(tree))
