"""The sealed record of a run: the hashes of all that went into the decision and came out of it."""

from typing import Any

from decisis.core.access import Actor
from decisis.core.shapes import Shape
from decisis.core.verdicts import Summary


class DecisionRecord(Shape):
    format: int = 1
    run_id: str
    workspace_id: str
    app_id: str
    app: str
    version: int
    published_by: str | None
    semantics: int
    content_hash: str
    episode_hash: str | None
    matrix_hash: str | None
    journal_seq: int
    journal_head: str
    status: str
    trigger: str
    caller: Actor
    decided_by: dict[str, str] | None
    created_at: str
    completed_at: str
    summary: Summary | None
    error: dict[str, Any] | None
