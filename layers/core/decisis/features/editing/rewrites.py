"""Changes of content that reach into all its expressions."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from decisis.core.compiler.batching import batched
from decisis.core.compiler.logic import compile_content
from decisis.core.compiler.renaming import Kind, renamed
from decisis.core.content.models import Name
from decisis.core.shapes import Shape, StrictInput


class Rename(StrictInput):
    kind: Kind
    name: Name
    to: Name
    read: Name | None = None


class InputField(StrictInput):
    path: Annotated[list[str], Field(min_length=1)]
    field: Name


class Batch(StrictInput):
    read: dict[str, Any]
    group_by: Name | list[Name]
    inputs: Annotated[list[InputField], Field(max_length=1000)]


class RewriteRequest(StrictInput):
    content: dict[str, Any]
    rename: Rename | None = None
    batch: Batch | None = None

    @model_validator(mode="after")
    def _asks_for_one(self) -> Self:
        if (self.rename is None) == (self.batch is None):
            raise ValueError("give one of rename and batch.")
        return self


class Rewritten(Shape):
    content: dict[str, Any]


def rewrite(request: RewriteRequest) -> Rewritten:
    logic = compile_content(request.content)
    if rename := request.rename:
        return Rewritten(content=renamed(logic, rename.kind, rename.name, rename.to, rename.read))
    assert request.batch
    fields = {tuple(each.path): each.field for each in request.batch.inputs}
    return Rewritten(content=batched(logic, request.batch.read, request.batch.group_by, fields))
