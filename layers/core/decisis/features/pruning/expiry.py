"""The walk that prunes an app's expired runs: when its retention is set, and then each day."""

from collections import Counter

from decisis import clock
from decisis.core import codec
from decisis.core.access import SYSTEM
from decisis.features.pruning.models import Pruning, Reason
from decisis.features.pruning.pruning import prune_runs
from decisis.features.pruning.removal import start_removal
from decisis.features.pruning.retention import AppRetention, RetentionTerms, retention_of
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.jobs import Work
from decisis.features.shards.models import Shard
from decisis.store import keys
from decisis.store.records import Wake
from decisis.store.scope import Scope
from decisis.store.timers import Job


def set_retention(scope: Scope, app_id: str, terms: RetentionTerms) -> None:
    retention = retention_of(scope, app_id)
    retention.days, retention.dry_run_days, retention.updated_at = terms.days, terms.dry_run_days, clock.now()
    if "hold" in terms.model_fields_set:
        retention.hold = terms.hold
    _save_and_prune(scope, retention)


def on_retention(job: Job) -> None:
    if retention := job.record(AppRetention):
        _save_and_prune(job.scope, retention)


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
