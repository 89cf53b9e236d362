"""The records of a pruning and of the removal that follows it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import ClassVar, Literal

from pydantic import Field

from decisis import clock
from decisis.core.shapes import Failure
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.models import Walk
from decisis.store import keys
from decisis.store.leftovers import Leftover
from decisis.store.reader import Reader
from decisis.store.records import Record, Timer
from decisis.store.upgrade import is_upgraded

_CHECK_SECONDS = 300

Reason = Literal["hold", "acceptance_case", "open_review", "unfinished"]


class Pruning(Walk):
    KIND: ClassVar[str] = "pruning"
    SHARD_KIND: ClassVar[str] = "removal_shard"

    live_only: bool = False
    live_cutoff: str
    dry_cutoff: str
    pruned: int = 0
    kept: dict[Reason, int] = Field(default_factory=dict)

    def key(self) -> keys.Key:
        return keys.pruning(self.id)

    def may_start(self) -> bool:
        return is_upgraded()

    def takes(self, run: RunOutline) -> bool:
        cutoff = self.dry_cutoff if run.dry_run else self.live_cutoff
        return run.ended and run.pruned_at is None and run.created_at < cutoff


class Removal(Record):
    """A workspace has one at a time. Its walk has the same id."""

    id: str
    last_leftover: str
    stage: Literal["withdrawing", "stopping", "waiting", "marking", "deleting"] = "withdrawing"
    running: dict[str, str | None] = Field(default_factory=dict)
    wait_seconds: int = Field(default=_CHECK_SECONDS, exclude=True)
    error: Failure | None = None

    def key(self) -> keys.Key:
        return keys.REMOVAL

    def timer(self) -> Timer:
        return Timer("removal", clock.later(self.wait_seconds), recovery=True)

    def after(self, seconds: int) -> "Removal":
        self.wait_seconds = seconds
        return self

    def leftovers(self, reader: Reader) -> Iterator[Leftover]:
        return takewhile(lambda each: each.id <= self.last_leftover, reader.query(Leftover, keys.LEFTOVERS))

    def withdrawn(self, reader: Reader) -> Iterator[Leftover]:
        return (each for each in self.leftovers(reader) if each.removal_id == self.id)
