"""The shape of a decision table."""

from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, field_validator, model_serializer, model_validator

from decisis.core.shapes import StrictInput

MAX_TABLES = 50
MAX_COLUMNS = 30
MAX_ROWS = 10_000

Hit = Literal["unique", "first", "any", "priority", "collect", "output_order"]
Aggregate = Literal["sum", "min", "max", "count"]
Label = Annotated[str, Field(min_length=1, max_length=200)]
Values = Annotated[list[Any], Field(min_length=1, max_length=1000)]


class TableInput(StrictInput):
    name: Label
    value: str
    values: Values | str | None = None


class TableOutput(StrictInput):
    name: Label
    values: Values | None = None


class Items(StrictInput):
    """The list `value`, each of whose items is looked up under `name`."""

    name: Label
    value: str


class TableSpec(StrictInput):
    hit: Hit = "unique"
    aggregate: Aggregate | None = None
    lenient: bool = False
    each: Items | None = None
    inputs: list[TableInput]
    outputs: Annotated[list[TableOutput], Field(min_length=1)]
    rows: list[list[Any]]
    default: Any = None

    @field_validator("outputs", mode="before", json_schema_input_type=list[TableOutput | str])
    @classmethod
    def _a_name_is_enough(cls, outputs: Any) -> Any:
        if not isinstance(outputs, list):
            return outputs
        return [{"name": each} if isinstance(each, str) else each for each in outputs]

    @model_validator(mode="before")
    @classmethod
    def _is_inlined(cls, table: Any) -> Any:
        if isinstance(table, dict) and "file" in table:
            raise ValueError("names a file, which only `decisis push` and `load` can read. Send its rows.")
        return table

    @model_validator(mode="after")
    def _fits_the_limits(self) -> Self:
        if (columns := len(self.inputs) + len(self.outputs)) > MAX_COLUMNS:
            raise ValueError(f"{columns:,} columns are more than the limit of {MAX_COLUMNS}.")
        if len(self.rows) > MAX_ROWS:
            raise ValueError(f"{len(self.rows):,} rows are more than the limit of {MAX_ROWS:,}.")
        if not self.rows:
            raise ValueError("needs at least one row.")
        return self

    @model_serializer(mode="wrap")
    def _as_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """No default differs from a default of null."""
        return {key: value for key, value in dump(self).items() if key in self.model_fields_set}

    @property
    def has_default(self) -> bool:
        """`default: null` is one."""
        return "default" in self.model_fields_set

    @property
    def names(self) -> list[str]:
        return [*(each.name for each in self.inputs), *(each.name for each in self.outputs)]


def cell_text(cell: Any) -> str | None:
    """A cell as it is parsed: YAML gives `3` and `true` as values. Nothing for a list or an object."""
    if isinstance(cell, str):
        return cell
    if cell is None or isinstance(cell, bool):
        return {None: "null", True: "true", False: "false"}[cell]
    return format(cell, "f") if isinstance(cell, Decimal) else str(cell) if isinstance(cell, int) else None
