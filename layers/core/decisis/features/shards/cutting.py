"""Cutting history into shards of about equal cost, from the newest run to the oldest."""

from collections.abc import Iterator, Sequence

from decisis.core import codec
from decisis.features.runs.lookup import run_outlines
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.models import Shard, ShardRun, Walk
from decisis.store.records import Wake
from decisis.store.scope import Scope

SHARD_COST = 150_000
"""In rows. A shard takes a few seconds with plain cards."""
RUN_COST = 50
"""What fetching a run costs, whatever its size."""
SHARDS_AT_ONCE = 20
_RUNS_AT_ONCE = 10_000
"""Cutting stops here for a moment, so that the first shards run while the rest is cut."""
_ROWS_A_SUBJECT = 20


def cut_more(scope: Scope, walk: Walk) -> None:
    """One step. Its shards and the walk's new position are saved together, so it can be repeated."""
    shards: list[Shard] = []
    walk.status, walk.resume_at, looked_at = "running", None, 0
    for looked in _batches(scope, walk):
        if runs := list(filter(walk.takes, looked)):
            shards.append(new_shard(scope, walk, list(map(shard_run, runs))))
        walk.last_cut = looked[-1].position
        looked_at += len(looked)
        if len(shards) == SHARDS_AT_ONCE or looked_at >= _RUNS_AT_ONCE:
            break
    else:
        walk.stage = "cutting" if walk.next_app(scope) else "waiting"
    scope.commit(*map(Wake, shards), Wake(walk))


def sealed_between(
    scope: Scope, app_id: str, since: str | None, until: str, live_only: bool = True
) -> Iterator[RunOutline]:
    return (run for run in _between(scope, app_id, since, until, live_only) if run.ended)


def _between(
    scope: Scope, app_id: str, since: str | None, until: str, live_only: bool
) -> Iterator[RunOutline]:
    if since and since > until:
        return iter(())
    return run_outlines(scope, app_id, {"kind": "live" if live_only else None}, since, until)


def shard_run(run: RunOutline) -> ShardRun:
    pinned = run.pinned
    return ShardRun(
        run.id,
        run.episode_root,
        pinned.content_hash,
        pinned.semantics,
        run.input_root,
        run.matrix_root,
        bool(run.pruned_at),
    )


def _batches(scope: Scope, walk: Walk) -> Iterator[list[RunOutline]]:
    """The runs of each shard, among those that the walk does not take."""
    last_cut = walk.last_cut
    batch: list[RunOutline] = []
    cost = 0
    for run in _between(scope, walk.app_id, walk.since, last_cut or walk.until, walk.live_only):
        if run.position == last_cut:
            continue
        more = _cost(run) if walk.takes(run) else 0
        if (cost and cost + more > SHARD_COST) or len(batch) == _RUNS_AT_ONCE:
            yield batch
            batch, cost = [], 0
        batch.append(run)
        cost += more
    if batch:
        yield batch


def _cost(run: RunOutline) -> int:
    """A run's `rows` include those of the tables that it froze, which the runs of a shard share."""
    if run.pruned_at:
        return RUN_COST
    if run.summary and run.episode_root != run.input_root:
        return RUN_COST + min(run.rows, _ROWS_A_SUBJECT * run.summary.subjects)
    return RUN_COST + run.rows


def new_shard(scope: Scope, walk: Walk, items: Sequence[object], of: str = "run") -> Shard:
    """The walk's next. Each item is stored as a list that starts with its id."""
    listed, first = codec.encode(items), walk.runs
    walk.runs += len(items)
    # Named by its content, so that a step which lost a race overwrites nothing.
    page = f"runs-{codec.sha256(listed)[:32]}.json"
    walk.save_file(scope, page, listed)
    return Shard(
        walk_kind=walk.KIND,
        walk_id=walk.id,
        kind=walk.SHARD_KIND,
        app_id=walk.app_id,
        of=of,
        first=first,
        count=len(items),
        page=page,
        expires_at=walk.files_expire_at,
    )
