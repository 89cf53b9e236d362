"""The shape of a JDM file. Keys that only an editor needs are passed over."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

MAX_NODES = 300


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, alias_generator=to_camel)


class Node(_Part):
    id: str
    type: str
    name: str = ""
    content: Any = None

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def place(self) -> str:
        return f"The node '{self.label[:80]}'"


class Edge(_Part):
    source_id: str
    target_id: str
    source_handle: str | None = None


class Graph(_Part):
    nodes: list[Node] = Field(max_length=MAX_NODES)
    edges: list[Edge] = Field(max_length=10 * MAX_NODES)


class Transform(_Part):
    """What tables and expression nodes have in common."""

    pass_through: bool | None = False
    input_field: str | None = None
    output_path: str | None = None
    execution_mode: Literal["single", "loop"] | None = None


class Column(_Part):
    id: str
    name: str | None = None
    field: str | None = None


class TableContent(Transform):
    hit_policy: Literal["first", "collect"] = "first"
    inputs: list[Column]
    outputs: list[Column]
    rules: list[dict[str, str | None]]


class Assignment(_Part):
    key: str
    value: str


class ExpressionContent(Transform):
    expressions: list[Assignment]


class Statement(_Part):
    id: str
    condition: str | None = None


class SwitchContent(_Part):
    hit_policy: Literal["first", "collect"] = "first"
    statements: list[Statement]
