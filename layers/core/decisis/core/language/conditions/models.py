"""The part of the language that a form can show: values, and conditions on them."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from decisis.core.language.parser import KEYWORDS
from decisis.core.shapes import StrictInput


def is_plain_name(name: str) -> bool:
    return name.isascii() and name.isidentifier() and name not in (*KEYWORDS, "in")


def _name(name: str) -> str:
    if not is_plain_name(name):
        raise ValueError("should be a name of letters, digits and underscores")
    return name


def _day(text: str) -> str:
    if date.fromisoformat(text).isoformat() != text:
        raise ValueError("should be a day such as 2027-01-31")
    return text


Name = Annotated[str, AfterValidator(_name)]


class NumberValue(StrictInput):
    """Its digits are a text, so that no client reads them as a float."""

    kind: Literal["number"]
    value: Annotated[str, Field(pattern=r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?$")]


class TextValue(StrictInput):
    kind: Literal["text"]
    value: str


class BooleanValue(StrictInput):
    kind: Literal["boolean"]
    value: bool


class DateValue(StrictInput):
    kind: Literal["date"]
    value: Annotated[str, AfterValidator(_day)]


class TodayValue(StrictInput):
    kind: Literal["today"]


class ListValue(StrictInput):
    kind: Literal["list"]
    items: list["Value"]


class NamedValue(StrictInput):
    """A name and the steps into it: `row.total`, `params.limit`, or the lookup `caps[row.vendor].cap`."""

    kind: Literal["named"]
    name: Name
    path: list["str | Value"]

    @model_validator(mode="after")
    def _has_one_spelling(self) -> Self:
        if any(isinstance(step, TextValue) for step in self.path):
            raise ValueError("path: give a fixed key as a plain text")
        return self


class Aggregate(StrictInput):
    """Over the items of `over` that pass `where`, each called `variable`. `count` alone has no `of`."""

    kind: Literal["aggregate"]
    function: Literal["sum", "min", "max", "avg", "count", "count_distinct"]
    over: NamedValue
    variable: Name | None
    of: "Value | None"
    where: "Condition | None"

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if (self.of is None) != (self.function == "count"):
            raise ValueError("of: every function but count needs it, and count takes none")
        if (self.variable is None) != (self.of is None and self.where is None):
            raise ValueError("variable: is given when `of` or `where` is, and only then")
        return self


class Calculation(StrictInput):
    """`days` are those from `left` to `right`. `distance` is their difference without its sign."""

    kind: Literal["calculation"]
    operator: Literal["+", "-", "*", "/", "days", "distance"]
    left: "Value"
    right: "Value"


class Comparison(StrictInput):
    kind: Literal["comparison"]
    left: "Value"
    operator: Literal[
        "==",
        "!=",
        "<",
        "<=",
        ">",
        ">=",
        "in",
        "not_in",
        "contains",
        "not_contains",
        "starts_with",
        "ends_with",
    ]
    right: "Value"


class Presence(StrictInput):
    kind: Literal["presence"]
    of: NamedValue
    filled: bool


class Quantified(StrictInput):
    """All, any or none of the items of `over` pass `where`."""

    kind: Literal["quantified"]
    quantifier: Literal["all", "any", "none"]
    over: NamedValue
    variable: Name
    where: "Condition"


class ConditionGroup(StrictInput):
    kind: Literal["group"]
    join: Literal["all", "any"]
    conditions: Annotated[list["Condition"], Field(min_length=2)]


Value = Annotated[
    NumberValue
    | TextValue
    | BooleanValue
    | DateValue
    | TodayValue
    | ListValue
    | NamedValue
    | Aggregate
    | Calculation,
    Field(discriminator="kind"),
]
Condition = Annotated[Comparison | Presence | Quantified | ConditionGroup, Field(discriminator="kind")]
