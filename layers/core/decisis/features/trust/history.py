"""An app's frozen episodes, as many as fit one request."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import Annotated

from pydantic import Field

from decisis.core.compare.rerun import left_out, moved_reads, on_old_rows
from decisis.core.compiler.logic import Logic
from decisis.core.engine.episode import Episode
from decisis.core.ledger.stored_episode import unpack_episode
from decisis.core.refusals import TooLarge
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of
from decisis.features.runs.lookup import runs_of
from decisis.features.runs.models import Run
from decisis.features.runs.outline import RunOutline
from decisis.features.trust.pace import SECONDS, Pace
from decisis.parallel import in_parallel
from decisis.store.pages import at_most
from decisis.store.reader import Reader

MAX_RUNS = 500
DEFAULT_RUNS = 50

RunCount = Annotated[int, Field(ge=1, description="At most 500 runs are taken."), at_most(MAX_RUNS)]

# What deciding again costs with plain cards, in microseconds on one slow core. `Pace` catches costlier ones.
_BUDGET = 22_000_000
_PER_RUN = 8_000
_PER_CELL = 0.5
_PER_ROW_AND_CARD = 1.0
_FETCHED_AT_ONCE = 16
_CELLS_AT_ONCE = 1_000_000
_PARTS_KEPT = 256


def sealed_runs(reader: Reader, app: App, count: int) -> list[Run]:
    """Of the last sealed runs, those that have an episode. Newest first."""
    return [run for run in islice(_sealed(reader, app), count) if run.episode_root]


def pruned_warnings(reader: Reader, app: App, count: int, found: Sequence[Run]) -> list[str]:
    """`found` is what `sealed_runs` gave for this count."""
    last = islice(_sealed(reader, app), count if len(found) < count else 0)
    return left_out(sum(bool(run.pruned_at) for run in last))


def has_more_runs(reader: Reader, app: App, count: int) -> bool:
    return next(islice(_sealed(reader, app), count, None), None) is not None


def _sealed(reader: Reader, app: App) -> Iterator[Run]:
    return (run for run in runs_of(reader, app, {"kind": "live"}) if run.ended)


def source_warnings(reader: Reader, runs: Sequence[Run], logic: Logic, who: str) -> list[str]:
    """For each read that the logic takes from somewhere else than one of the runs did."""
    versions = {run.pinned.content_hash: run.pinned for run in runs}
    moved = {name for each in versions.values() for name in moved_reads(logic_of(reader, each), logic)}
    return [on_old_rows(who, name) for name in sorted(moved)]


def fitting_runs(runs: Sequence[Run | RunOutline], cards: int) -> int:
    """How many of the first runs can be decided in time, with this many card evaluations a row."""
    return sum(total <= _BUDGET for total in _running_costs(runs, cards))


def episodes(
    reader: Reader, runs: Sequence[Run], cards: int, seconds: float = SECONDS
) -> Iterator[tuple[str, Episode]]:
    """Run ids with their episodes. What is too large by its size alone is refused before any is fetched."""
    if (fitting := fitting_runs(runs, cards)) < len(runs):
        raise _too_many(len(runs), fitting)
    return _paced(_fetched(reader, runs), _running_costs(runs, cards), seconds)


def _running_costs(runs: Sequence[Run | RunOutline], cards: int) -> list[float]:
    costs = (_PER_RUN + run.cells * _PER_CELL + run.rows * (cards + 2) * _PER_ROW_AND_CARD for run in runs)
    return list(accumulate(costs))


def _too_many(count: int, fitting: int) -> TooLarge:
    message = f"{count} runs do not fit the limit of 29 s. The newest {fitting} do."
    return TooLarge("replay_too_large", message, runs_that_fit=fitting)


def _paced(
    history: Iterator[tuple[str, Episode]], costs: list[float], seconds: float
) -> Iterator[tuple[str, Episode]]:
    pace = Pace(seconds)
    for done, each in enumerate(history):
        if done and (share := pace.share_that_fits(costs[done - 1] / costs[-1])) < 1:
            raise _too_many(len(costs), sum(cost <= share * costs[-1] for cost in costs))
        yield each


def _fetched(reader: Reader, runs: Sequence[Run]) -> Iterator[tuple[str, Episode]]:
    fetch = lru_cache(maxsize=_PARTS_KEPT)(reader.fetch)  # Many runs froze the same reference table.
    largest = max((run.cells for run in runs), default=0)
    at_once = max(1, min(_FETCHED_AT_ONCE, _CELLS_AT_ONCE // (largest + 1)))
    for start in range(0, len(runs), at_once):
        batch = runs[start : start + at_once]
        yield from in_parallel(lambda run: (run.id, unpack_episode(run.episode_root or "", fetch)), batch)
