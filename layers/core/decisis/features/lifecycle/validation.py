"""A manifest's problems as an answer rather than a refusal."""

from typing import Any

from pydantic import Field

from decisis.core.compiler.table_checks.models import TableFinding
from decisis.core.compiler.type_checks import TypeMistake
from decisis.core.refusals import Invalid
from decisis.core.shapes import Shape
from decisis.features.lifecycle.drafts import read_manifest


class Validation(Shape):
    valid: bool
    errors: list[dict[str, Any]]
    warnings: list[str]
    content_hash: str | None
    table_findings: list[TableFinding] = Field(default_factory=list, exclude_if=lambda found: not found)
    type_mistakes: list[TypeMistake] = Field(default_factory=list, exclude_if=lambda found: not found)


def validation(document: Any) -> Validation:
    try:
        _, logic = read_manifest(document)
    except Invalid as refusal:
        errors = refusal.details.get("errors") or [{"path": "content", "message": refusal.message}]
        return Validation(valid=False, errors=errors, warnings=[], content_hash=None)
    return Validation(
        valid=True,
        errors=[],
        warnings=list(logic.warnings),
        content_hash=logic.content_hash,
        table_findings=logic.table_findings,
        type_mistakes=logic.type_mistakes,
    )
