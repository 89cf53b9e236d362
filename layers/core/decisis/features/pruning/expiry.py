"""The walk that prunes an app's expired runs: when its retention is set, and then each day."""

from collections import Counter
from typing import ClassVar

from pydantic import Field

from decisis import clock
from decisis.core import codec
from decisis.core.access import SYSTEM
from decisis.core.shapes import Shape
from decisis.features.events.payloads import Failure
from decisis.features.pruning.keeping import Reason
from decisis.features.pruning.locked import locked_objects
from decisis.features.pruning.pruning import prune_runs
from decisis.features.pruning.removal import Removal, start_removal
from decisis.features.pruning.retention import AppRetention, RetentionTerms, retention_of
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.jobs import Work
from decisis.features.shards.models import Shard, Walk, WalkStatus
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Wake
from decisis.store.scope import Scope
from decisis.store.timers import Job
from decisis.store.upgrade import is_upgraded


class PruningView(Shape):
    status: WalkStatus
    created_at: str
    completed_at: str | None
    pruned: int
    kept: dict[Reason, int]
    """How many expired runs stay, for each reason."""
    error: Failure | None


class Retention(Shape):
    days: int | None
    dry_run_days: int | None
    hold: bool
    updated_at: str | None
    last_pruning: PruningView | None
    removing: bool
    """Whether objects of the workspace's pruned runs are still being removed."""
    removal_error: Failure | None
    locked_objects: int
    """Objects of this app's pruned runs of which Object Lock still holds a copy."""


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


def set_retention(scope: Scope, app_id: str, terms: RetentionTerms) -> None:
    retention = retention_of(scope, app_id)
    retention.days, retention.dry_run_days, retention.updated_at = terms.days, terms.dry_run_days, clock.now()
    if "hold" in terms.model_fields_set:
        retention.hold = terms.hold
    _save_and_prune(scope, retention)


def on_retention(job: Job) -> None:
    if retention := job.record(AppRetention):
        _save_and_prune(job.scope, retention)


def shown_retention(reader: Reader, app_id: str) -> Retention:
    retention = retention_of(reader, app_id)
    walk = reader.get(Pruning, keys.pruning(retention.pruning_id)) if retention.pruning_id else None
    removal = reader.get(Removal, keys.REMOVAL)
    return Retention(
        **retention.model_dump(include={"days", "dry_run_days", "hold", "updated_at"}),
        last_pruning=PruningView.model_validate(walk, from_attributes=True) if walk else None,
        removing=removal is not None,
        removal_error=removal.error if removal else None,
        locked_objects=locked_objects(reader, app_id),
    )


def _save_and_prune(scope: Scope, retention: AppRetention) -> None:
    if not retention.prunes:
        return scope.commit(retention)
    live, dry = retention.cutoff(dry_run=False), retention.cutoff(dry_run=True)
    walk = Pruning(
        id=clock.new_id(),
        app_id=retention.app_id,
        created_at=clock.now(),
        until=max(live, dry),
        live_cutoff=live,
        dry_cutoff=dry,
    )
    retention.pruning_id = walk.id
    return scope.commit(retention, Wake(walk))


def _in_shard(scope: Scope, walk: Pruning, shard: Shard) -> None:
    run_ids = [run.id for run in shard.runs(scope, walk)]
    counts: Counter[str] = Counter(prune_runs(scope, walk.app_id, run_ids, SYSTEM, "retention").values())
    counts["pruned"] = sum(bool(run.pruned_at) for run in scope.get_many(RunOutline, map(keys.run, run_ids)))
    walk.save_file(scope, f"counts-{shard.name}.json", codec.encode(dict(counts)))


def _finish(scope: Scope, walk: Pruning, shards: list[Shard]) -> None:
    walk.pruned, kept = 0, Counter[Reason]()
    for shard in shards:
        counts = codec.decode_stored(walk.file(scope, f"counts-{shard.name}.json"))
        walk.pruned += counts.pop("pruned")
        kept.update(counts)
    walk.kept = dict(kept)
    start_removal(scope, before=walk.id)


PRUNING = Work(Pruning, keys.pruning, _in_shard, _finish)
