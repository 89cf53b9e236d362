"""The jobs of a walk. Any of them can die at any point or run twice, and the walk still ends once."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from decisis import clock
from decisis.core.refusals import Refusal, Unavailable
from decisis.features.events.payloads import Failure
from decisis.features.shards.cutting import cut_more
from decisis.features.shards.models import Shard, Walk
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.records import Wake
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import LONGEST_RECOVERY_SECONDS, Job

W = TypeVar("W", bound=Walk)

MAX_ATTEMPTS = 4
_SHARD_SECONDS = 300
"""A shard that has not ended by then is taken for dead."""
_SOON_SECONDS = 2


@dataclass(frozen=True)
class Work(Generic[W]):
    """What a kind of walk does. Both steps may be repeated, and must then give the same."""

    model: type[W]
    key: Callable[[str], keys.Key]
    in_shard: Callable[[Scope, W, Shard], None]
    finish: Callable[[Scope, W, list[Shard]], None]
    """It gets all shards, newest first. What it changes in the walk is saved with the walk's end."""
    cut: Callable[[Scope, W], None] = cut_more


def on_walk(work: Work[W], job: Job) -> None:
    if (walk := job.record(work.model)) is None or walk.ended:
        return
    scope = job.scope
    if not walk.may_start():
        walk.resume_at = clock.later(_SOON_SECONDS)
        scope.commit(walk)
    elif walk.stage == "cutting":
        work.cut(scope, walk)
    elif next(walk.open_shards(scope), None):
        scope.commit(walk)  # The last shard wakes it. The timer is for one that dies just before that.
    elif walk.attempts >= MAX_ATTEMPTS:
        scope.commit(walk.end("failed", _crashed("Adding up the results")))
    else:
        walk.stage = "finishing"
        with _attempt(
            scope, walk, LONGEST_RECOVERY_SECONDS - 30, lambda error: _fail(scope, work, walk.id, error)
        ):
            work.finish(scope, walk, list(scope.query(Shard, keys.shards(walk.id))))
            scope.commit(walk.end("completed"))


def on_shard(works: Mapping[str, Work[Any]], job: Job) -> None:
    if (shard := job.record(Shard)) is None or shard.state != "open":
        return
    scope, work = job.scope, works[shard.walk_kind]
    walk = scope.get(work.model, work.key(shard.walk_id))
    if walk is None or walk.ended:
        shard.state = "dropped"
        scope.commit(shard)
    elif shard.attempts and shard.count > 1:
        scope.commit(*map(Wake, _halves(shard)))
    elif shard.attempts >= MAX_ATTEMPTS:
        _fail(
            scope, work, walk.id, _crashed(f"The work on {shard.of} {shard.items(scope, walk, list)[0][0]}")
        )
    else:
        with _attempt(scope, shard, _SHARD_SECONDS, lambda error: _fail(scope, work, walk.id, error)):
            work.in_shard(scope, walk, shard)
            until_uncontended(lambda: _mark_done(scope, shard))
        until_uncontended(lambda: _wake_if_last(scope, work, walk.id))


@contextmanager
def _attempt(
    scope: Scope, record: Walk | Shard, seconds: int, fail: Callable[[Failure], None]
) -> Iterator[None]:
    """The attempt is counted before it starts, since one that is killed cannot say so."""
    record.attempts, record.resume_at = record.attempts + 1, clock.later(seconds)
    scope.commit(record)
    claimed = record.model_copy(deep=True)
    try:
        yield
    except Contended:
        raise
    except Unavailable:
        claimed.attempts, claimed.resume_at = claimed.attempts - 1, clock.later(_SOON_SECONDS)
        scope.commit(claimed)
    except Refusal as refusal:
        fail(Failure(reason=refusal.reason, message=refusal.message))
    except Exception:
        claimed.resume_at = None
        scope.commit(Wake(claimed))
        raise


def _halves(shard: Shard) -> tuple[Shard, Shard]:
    """A shard that broke off may have been too long or too large, or may hold a run that always breaks it."""
    half = shard.count // 2
    shard.attempts, shard.resume_at = 0, None
    rest = {"first": shard.first + half, "count": shard.count - half, "skip": shard.skip + half}
    second = Shard.model_validate(shard.model_dump() | rest)
    shard.count = half
    return shard, second


def _mark_done(scope: Scope, worked: Shard) -> None:
    """A slow attempt counts even if another was started meanwhile, unless the shard was split."""
    shard = scope.get(Shard, worked.key())
    if shard and shard.state == "open" and shard.name == worked.name:
        shard.state = "done"
        scope.commit(shard)


def _wake_if_last(scope: Scope, work: Work[W], walk_id: str) -> None:
    walk = scope.get(work.model, work.key(walk_id))
    if walk and walk.stage == "waiting" and not walk.ended and next(walk.open_shards(scope), None) is None:
        scope.commit(Wake(walk))


def _fail(scope: Scope, work: Work[W], walk_id: str, error: Failure) -> None:
    def attempt() -> None:
        if (walk := scope.get(work.model, work.key(walk_id))) and not walk.ended:
            scope.commit(walk.end("failed", error))

    until_uncontended(attempt)


def _crashed(what: str) -> Failure:
    return Failure(reason="job_crashed", message=f"{what} broke off {MAX_ATTEMPTS} times.")
