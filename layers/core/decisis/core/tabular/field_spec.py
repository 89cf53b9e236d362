"""What an author declares about one field of a read."""

import re
from datetime import UTC, datetime
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, GetJsonSchemaHandler, field_validator, model_validator

from decisis.core.shapes import StrictInput

FieldType = Literal["text", "number", "boolean", "date", "timestamp", "list", "object"]

_DIRECTIVES = {"YYYY": "%Y", "YY": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"}
_DIRECTIVES |= {"DD": "%d", "D": "%d", "HH:MM": "%H:%M", "HHMM": "%H%M", "SS": "%S"}
_PART_OF = {"Y": "y", "y": "y", "m": "m", "b": "m", "B": "m", "d": "d"}


def strptime_pattern(written: str) -> str:
    """A `format` is a strptime pattern already, or is spelt as spreadsheets do: `DD/MM/YYYY`."""
    if "%" in written:
        return written
    return re.sub("|".join(_DIRECTIVES), lambda token: _DIRECTIVES[token[0]], written.upper())


def order_of(pattern: str) -> str:
    """The order of day, month and year in a strptime pattern, such as `dmy`."""
    return "".join(_PART_OF.get(letter, "") for letter in re.findall("%(.)", pattern))


class FieldSpec(StrictInput):
    """A type's name, or the type with its options."""

    type: FieldType
    column: str | None = None
    format: str | None = None
    decimal: Literal[".", ","] | None = None
    timezone: str | None = None
    personal: bool = Field(default=False, exclude_if=lambda personal: not personal)

    @model_validator(mode="before")
    @classmethod
    def _from_type_name(cls, value: Any) -> Any:
        return {"type": value} if isinstance(value, str) else value

    @field_validator("format")
    @classmethod
    def _names_a_day(cls, written: str | None) -> str | None:
        if written is not None and not _reads_dates(strptime_pattern(written)):
            raise ValueError("should name day, month and year, like DD/MM/YYYY or %m/%d/%Y %H:%M")
        return written

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str | None) -> str | None:
        try:
            return name if name is None else ZoneInfo(name).key
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError("should be an IANA time zone, like Europe/Berlin") from None

    @model_validator(mode="after")
    def _options_fit_the_type(self) -> Self:
        if self.decimal and self.type != "number":
            raise ValueError("decimal is an option of a number")
        if (self.format or self.timezone) and self.type not in ("date", "timestamp"):
            raise ValueError("format and timezone are options of a date or a timestamp")
        return self

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core_schema)
        with_options = handler.resolve_ref_schema(schema)
        if "properties" in with_options:
            either = [with_options["properties"]["type"], dict(with_options)]
            with_options.clear()
            with_options["anyOf"] = either
        return schema


def _reads_dates(pattern: str) -> bool:
    if len(pattern) > 64 or order_of(pattern) not in ("dmy", "mdy", "ymd"):
        return False
    try:
        datetime.strptime(datetime(2001, 11, 22, tzinfo=UTC).strftime(pattern), pattern)  # noqa: DTZ007
    except (ValueError, re.error):
        return False
    return True
