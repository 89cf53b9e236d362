"""A run's projection, and what hangs on it."""

from typing import Any, Literal

from pydantic import Field

from decisis import clock
from decisis.core.access import Actor
from decisis.core.refusals import Conflict, NotFound
from decisis.core.shapes import Failure, Shape
from decisis.core.verdicts import DecidedBy, Outcome, Resolution, RuleVerdict, Summary
from decisis.features.apps.models import VersionRef
from decisis.store import keys
from decisis.store.records import Listing, Record, Timer

Status = Literal["queued", "running", "awaiting_decision", "completed", "failed", "cancelled"]
Trigger = Literal["api", "manual", "data_product", "schedule"]
Stage = Literal["queued", "waiting", "freezing", "deciding", "sealing"]


class Progress(Shape):
    stage: Stage
    rows: int


class Projection(Shape):
    id: str
    app_id: str
    status: Status
    dry_run: bool
    trigger: Trigger
    file_name: str | None = None
    created_at: str
    completed_at: str | None = None
    outcome: Outcome | None = None
    decision: str | None = None
    outputs: dict[str, Any] | None = None
    auto: bool | None = None
    blocked_by: list[str] | None = None
    reason_codes: list[str] | None = None
    rules: list[RuleVerdict] | None = None
    decided_by: DecidedBy | None = None
    summary: Summary | None = None
    warnings: list[str] = Field(default_factory=list)
    error: Failure | None = None
    progress: Progress | None = None
    task_id: str | None = None
    resolution: Resolution | None = None
    pruned_at: str | None = None
    """When it lost its episode, verdicts and notes."""


class RunView(Projection):
    run_id: str
    version: int
    content_hash: str
    started_by: str
    other_content: bool = Field(default=False, exclude_if=lambda other: not other)
    """It is a dry run of a draft that has since been changed or discarded, so `version` holds other rules."""


class Run(Record, Projection):
    app_slug: str
    pinned: VersionRef
    batch: bool
    caller: Actor
    input_root: str
    """The input, stored as an episode that has no outside reads yet. Empty once the run is pruned."""
    numbered_read: str | None = None
    """The read that was filled from a CSV file or a workbook, and so has `RowNumbers`."""
    data_versions: dict[str, int] = Field(default_factory=dict)
    """The version of the data product that triggered the run, by the product's id."""
    episode_root: str | None = None
    matrix_root: str | None = None
    record_hash: str | None = None
    seal: str | None = None
    journal_seq: int = 0
    journal_head: str | None = None
    rows: int = 0
    cells: int = 0
    """The size of its input and, once frozen, of its episode."""
    personal_cards: dict[str, bool] = Field(default_factory=dict)
    """The cards that read a personal value, each with whether even its locators may spell one."""
    rationale: str | None = None
    cited: list[str] = Field(default_factory=list)
    """An outside decider's reasons and evidence, for its acts to carry."""
    deciders: list[str] = Field(default_factory=list)
    """Everyone outside who claimed its task. None of them may resolve its reviews."""
    occasion: str | None = None
    """Made from its idempotency key, so that its acts keep their keys if it is ever run anew. Else its id."""
    read_bare_sheet: bool = False
    """Of a pruned run: its subjects came from a workbook that was read without its number formats."""
    attempts: int = 0
    resume_at: str | None = None

    def key(self) -> keys.Key:
        return keys.run(self.id)

    def listings(self) -> list[Listing]:
        tags = {"status": self.status, "kind": "dry" if self.dry_run else "live"}
        listed = Listing(keys.runs(self.app_id).at(f"{self.created_at}#{self.id}"), tags)
        return [listed] if self.ended else [listed, Listing(keys.open_runs(self.app_id).at(self.id), tags)]

    def timer(self) -> Timer | None:
        under_way = self.status in ("queued", "running")
        return Timer("run", self.resume_at, recovery=True) if under_way and self.resume_at else None

    @property
    def ended(self) -> bool:
        return self.status in ("completed", "failed", "cancelled")

    def require_kept(self) -> None:
        if self.pruned_at:
            message = f"Run {self.id} was pruned on {self.pruned_at[:10]}, so its rows and verdicts are gone."
            raise Conflict("run_pruned", message, run_id=self.id, pruned_at=self.pruned_at)

    def require_summary(self) -> Summary:
        if self.summary is None:
            raise NotFound(f"This run is {self.status}, so it has no verdicts.")
        return self.summary

    def sealed(self) -> tuple[str, str]:
        """The record's hash and its seal."""
        if self.record_hash is None or self.seal is None:
            raise NotFound(
                "A dry run has no record." if self.dry_run else "This run has no record until it ends."
            )
        return self.record_hash, self.seal

    @property
    def view(self) -> RunView:
        pinned = {"run_id": self.id, "version": self.pinned.version, "content_hash": self.pinned.content_hash}
        return RunView.model_validate(self.model_dump() | pinned | {"started_by": self.caller.label})

    @property
    def in_events(self) -> dict[str, Any]:
        """The fields that every event about this run carries."""
        return {
            "app_id": self.app_id,
            "app": self.app_slug,
            "run_id": self.id,
            "version": self.pinned.version,
        }


class FanOut(Record):
    """What is left to do for a sealed run: standing decisions, reviews and acts, from `position` on."""

    app_id: str
    run_id: str
    position: int = 0
    subject_keys: list[str] | None = None
    """Of the subjects that have a standing decision, where they are few."""

    def key(self) -> keys.Key:
        """One of a single subject is found by that subject's key, and stays off the app's partition."""
        if self.subject_keys is None or len(self.subject_keys) > 1:
            return keys.fan_outs(self.app_id).at(self.run_id)
        return keys.fan_outs_about(self.app_id, next(iter(self.subject_keys), self.run_id)).at(self.run_id)

    def timer(self) -> Timer:
        return Timer("fan_out", clock.later(120), recovery=True)
