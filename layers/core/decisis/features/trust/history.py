"""An app's frozen episodes, as many as fit one request."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, islice
from typing import Annotated

from pydantic import Field

from decisis.aws.parallel import in_parallel
from decisis.core.episode import Episode
from decisis.core.packing import unpack_episode
from decisis.core.refusals import TooLarge
from decisis.features.apps.models import App
from decisis.features.runs.finding import runs_of
from decisis.features.runs.models import Run
from decisis.features.storage.pages import at_most
from decisis.features.storage.reader import Reader

MAX_RUNS = 500
DEFAULT_RUNS = 50

RunCount = Annotated[int, Field(ge=1, description="At most 500 runs are taken."), at_most(MAX_RUNS)]

# What deciding again costs, in microseconds on one slow core. API Gateway waits 29 s.
_BUDGET = 22_000_000
_PER_RUN = 8_000
_PER_CELL = 0.5
_PER_ROW_AND_CARD = 1.0
_FETCHED_AT_ONCE = 16


def sealed_runs(reader: Reader, app: App, count: int) -> list[Run]:
    """Of the last sealed runs, those that have an episode. Newest first."""
    sealed = islice((run for run in runs_of(reader, app, {"kind": "live"}) if run.ended), count)
    return [run for run in sealed if run.episode_root]


def fitting_runs(runs: Sequence[Run], cards: int) -> int:
    """How many of the first runs can be decided in time, with this many card evaluations a row."""
    costs = (_PER_RUN + run.cells * _PER_CELL + run.rows * (cards + 2) * _PER_ROW_AND_CARD for run in runs)
    return sum(total <= _BUDGET for total in accumulate(costs))


def episodes(reader: Reader, runs: Sequence[Run], cards: int) -> Iterator[tuple[str, Episode]]:
    """Run ids with their episodes. It refuses before it fetches any."""
    if (fitting := fitting_runs(runs, cards)) < len(runs):
        message = f"{len(runs)} runs do not fit the limit of 29 s. The newest {fitting} do."
        raise TooLarge("replay_too_large", message, runs_that_fit=fitting)
    return _fetched(reader, runs)


def _fetched(reader: Reader, runs: Sequence[Run]) -> Iterator[tuple[str, Episode]]:
    fetch = cache(reader.fetch)  # Many runs froze the same reference table.
    for start in range(0, len(runs), _FETCHED_AT_ONCE):
        batch = runs[start : start + _FETCHED_AT_ONCE]
        yield from in_parallel(lambda run: (run.id, unpack_episode(run.episode_root or "", fetch)), batch)
