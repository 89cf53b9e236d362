"""A fan-out takes a run's subjects in transactions that each also move its position, so none repeats."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from decisis.features.apps.catalog import load_app
from decisis.features.fanout.dropping import drop
from decisis.features.fanout.planning import CHUNK, Plan, Planner
from decisis.features.fanout.subject import carried_out
from decisis.features.reviews.models import Review
from decisis.features.reviews.raising import exception
from decisis.features.reviews.teams import TeamIds
from decisis.features.runs.lookup import open_runs, require_run
from decisis.features.runs.models import FanOut, Run
from decisis.features.runs.verdicts import explained
from decisis.features.standing.key_index import remember, scan_until
from decisis.features.standing.search import start_indexing
from decisis.features.standing.tallies import Move, tallied
from decisis.ports.table import MAX_WRITES, Contended
from decisis.store import keys
from decisis.store.records import Change, Remove, Wake, most_writes
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import Job

_SHIFT_SECONDS = 60
"""A worker hands the rest on after this long, so that one large run does not keep others waiting."""
_ROOM = MAX_WRITES - 2
"""A transaction also holds the fan-out and a tally."""


def fan_out(job: Job) -> None:
    if work := job.record(FanOut):
        _Shift(job.scope, work, require_run(job.scope, work.run_id)).work_on()


@dataclass
class _Transaction:
    plans: list[Plan] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    writes: int = 0
    position: int = 0
    """Of the fan-out, once this is committed."""


class _Shift:
    def __init__(self, scope: Scope, work: FanOut, run: Run) -> None:
        self.scope, self.work, self.run = scope, work, run
        self.planner, self.teams = Planner(scope, run), TeamIds(scope)

    def work_on(self) -> None:
        app = load_app(self.scope, self.run.app_id, deleted_too=True)
        if app.deleted_at:
            drop(self.scope, app, self.work)
        elif self.run.error:
            self.scope.commit(Remove(self.work), *exception(self.run, self.run.error, app.summary.mode))
            self._wake_next_run()
        elif app.live:
            deadline = time.monotonic() + _SHIFT_SECONDS
            if until_uncontended(lambda: scan_until(self.scope, app, deadline)):
                self._subjects(deadline)
                start_indexing(self.scope, app)
            else:
                self.scope.commit(Wake(self.work))
        else:
            self._pause()

    def _pause(self) -> None:
        """Enabling or deleting the app wakes the fan-out again, and so does its timer."""
        self.scope.commit(self.work)

    def _subjects(self, deadline: float) -> None:
        while until_uncontended(self._chunk):
            if time.monotonic() > deadline:
                self.scope.commit(Wake(self.work))
                return

    def _chunk(self) -> bool:
        """Whether this shift goes on."""
        plans = self.planner.plans(self.work.position)
        remember(self.scope, self.run.app_id, [pair for plan in plans if (pair := plan.identity.to_remember)])
        for transaction in self._transactions(plans):
            tally = tallied(self.scope, transaction.moves)
            if self.planner.are_outdated(transaction.plans):
                self.planner.are_outdated(plans)  # So that the whole chunk is planned again only once.
                return True
            if not load_app(self.scope, self.run.app_id, deleted_too=True).live:
                self._pause()
                return False
            if not self._commit(transaction.position, [*transaction.changes, tally]):
                return False
        return True

    def _transactions(self, plans: list[Plan]) -> Iterator[_Transaction]:
        planner, end = self.planner, self.work.position + CHUNK
        wanted = [plan.position for plan in plans if plan.needs_verdict]
        verdicts = dict(zip(wanted, explained(self.scope, self.run, planner.matrix, wanted), strict=True))
        cancelled = self._cancelled(plans)
        transaction = _Transaction()
        for plan in plans:
            verdict = verdicts.get(plan.position)
            standing, changes = carried_out(plan, self.run, planner.logic, verdict, self.teams)
            closed = [
                (twin, twin.model_copy(update={"inquiry": None, "review_id": None}))
                for twin in plan.identity.closing
            ]
            changes += [twin for _, twin in closed] + [cancelled[each] for each in plan.replaced_reviews]
            writes = sum(map(most_writes, changes))
            if transaction.plans and transaction.writes + writes > _ROOM:
                transaction.position = plan.position
                yield transaction
                transaction = _Transaction()
            transaction.plans.append(plan)
            transaction.changes += changes
            transaction.moves += [(plan.before, standing), *closed] if standing else []
            transaction.writes += writes
        transaction.position = end
        yield transaction

    def _cancelled(self, plans: list[Plan]) -> dict[str, Review]:
        """The open reviews that the run replaces."""
        ids = [each for plan in plans for each in plan.replaced_reviews]
        reviews = self.scope.get_many(Review, map(keys.review, ids)) if ids else []
        return {review.id: review.close("cancelled") for review in reviews}

    def _commit(self, position: int, changes: list[Change | None]) -> bool:
        """Whether there is more for this worker to do."""
        moved = self.work.model_copy(update={"position": position})
        done = position >= self.planner.matrix.size
        try:
            self.scope.commit(*changes, Remove(self.work) if done else moved)
        except Contended:
            stored = self.scope.get(FanOut, self.work.key())
            if stored is None or stored.revision != self.work.revision:
                return False  # Another worker has taken over.
            raise
        self.work = moved
        if done:
            self._wake_next_run()
        return not done

    def _wake_next_run(self) -> None:
        """An app that reads itself has its next run waiting for just this."""
        waiting = next(open_runs(self.scope, self.run.app_id, {"status": "queued"}), None)
        if waiting and waiting.progress and waiting.progress.stage == "waiting":
            with suppress(Contended):  # It is moving already.
                self.scope.commit(Wake(waiting))
