"""An erasure, as it is stored and shown."""

from typing import ClassVar, Literal

from pydantic import Field

from decisis.core.access import Actor
from decisis.core.shapes import Failure, Shape
from decisis.features.datasets.models import DatasetKind
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.models import Walk, WalkProgress, WalkStatus, WorkspaceWalk
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page
from decisis.store.reader import Reader
from decisis.store.records import Listing

MOST_LISTED = 1000


class Remainder(Shape):
    """A run, or a version of a table, that has the value in cells which were not marked."""

    kind: Literal["run", DatasetKind]
    app_id: str | None = None
    run_id: str | None = None
    source_id: str | None = None
    version: int | None = None
    locators: list[str]
    """The first few."""
    kept: str | None = None
    """Why `whole_runs` did not remove it."""


class Outcome(Shape):
    cells: int = 0
    runs: int = 0
    """Those whose input or tables held an erased cell."""
    pruned_runs: int = 0
    locked_objects: int = 0
    """The workspace's pruned objects that Object Lock still holds."""
    remaining: list[Remainder] = Field(default_factory=list)
    remaining_total: int = 0


class ErasureView(Outcome):
    id: str
    status: WalkStatus
    progress: WalkProgress
    whole_runs: bool
    asked_by: str
    created_at: str
    completed_at: str | None
    error: Failure | None


class Erasure(WorkspaceWalk):
    KIND: ClassVar[str] = "erasure"

    value_hash: str | None
    whole_runs: bool
    actor: Actor
    cutting: Literal["side_objects", "tables", "runs"] = "side_objects"
    last_side_object: str = ""
    last_version: tuple[str, int] = "", 0
    """A table's id, and a version of it."""
    outcome: Outcome = Field(default_factory=Outcome)

    def key(self) -> keys.Key:
        return keys.erasure(self.id)

    def listings(self) -> list[Listing]:
        return [Listing(keys.ERASURES.at(self.id))]

    def discard_at(self) -> None:
        """It shows that a request was honoured, so it outlives its files."""

    def takes(self, run: RunOutline) -> bool:
        """Also a pruned one, which may have left the value in a standing decision."""
        return True

    def end(self, status: WalkStatus, error: Failure | None = None) -> Walk:
        self.value_hash = None
        return super().end(status, error)

    def view(self, reader: Reader) -> ErasureView:
        shown = {"progress": self.progress(reader), "asked_by": self.actor.label}
        return ErasureView.model_validate(self.model_dump() | self.outcome.model_dump() | shown)


def require_erasure(reader: Reader, erasure_id: str) -> Erasure:
    return reader.require(Erasure, keys.erasure(erasure_id), "erasure")


def list_erasures(reader: Reader, query: PageQuery) -> Page[ErasureView]:
    found = reader.listed(Erasure, keys.ERASURES, after=query.after)
    return page(found, query.limit, lambda each: each.view(reader), lambda each: each.id)
