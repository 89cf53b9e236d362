"""A fan-out takes a run's subjects in transactions that each also move its position, so none repeats."""

import time
from functools import cached_property

from decisis.core.content.models import Content
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.features.apps.catalog import find_app, load_app
from decisis.features.apps.versions import logic_of
from decisis.features.fanout.subject import Step, changes_of, plan
from decisis.features.reviews.models import Review
from decisis.features.reviews.raising import exception
from decisis.features.reviews.teams import Team
from decisis.features.runs.lookup import open_runs, require_run
from decisis.features.runs.models import FanOut, Run
from decisis.features.runs.verdicts import explained, matrix_of
from decisis.features.standing.subjects import Standing, Tally
from decisis.ports.table import MAX_WRITES, Contended
from decisis.store import keys
from decisis.store.records import Change, Remove, Wake, most_writes
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import Job

_CHUNK = 400
_SHIFT_SECONDS = 60
"""A worker hands the rest on after this long, so that one large run does not keep others waiting."""


def fan_out(job: Job) -> None:
    if work := job.record(FanOut):
        _Shift(job.scope, work, require_run(job.scope, work.run_id)).work_on()


class _Shift:
    def __init__(self, scope: Scope, work: FanOut, run: Run) -> None:
        self.scope, self.work, self.run = scope, work, run

    def work_on(self) -> None:
        if (app := find_app(self.scope, self.run.app_id)) is None:
            self.scope.commit(Remove(self.work))
        elif self.run.error:
            self._finish(*exception(self.run, self.run.error, app.face["mode"]))
        elif app.live:
            self._subjects()
        else:
            self._pause()

    def _pause(self) -> None:
        """Enabling the app wakes the fan-out again, and so does its timer."""
        self.scope.commit(self.work)

    def _subjects(self) -> None:
        deadline = time.monotonic() + _SHIFT_SECONDS
        while self.work.position < self.matrix.size:
            if time.monotonic() > deadline:
                return self.scope.commit(Wake(self.work))
            if not until_uncontended(self._chunk):
                return None
        return self._finish()

    @cached_property
    def matrix(self) -> Matrix:
        return matrix_of(self.scope, self.run)

    @cached_property
    def content(self) -> Content:
        return logic_of(self.scope, self.run.pinned).content

    @cached_property
    def team_ids(self) -> dict[str, str]:
        routed = any(card.review and card.review.team for card in self.content.logic.cards)
        return {team.name: team.id for team in self.scope.query(Team, keys.TEAMS)} if routed else {}

    def _chunk(self) -> bool:
        """Whether this shift goes on."""
        steps = self._plan()
        wanted = [step.position for step in steps if step.needs_verdict]
        verdicts = dict(zip(wanted, explained(self.scope, self.run, self.matrix, wanted), strict=True))
        replaced = self.scope.get_many(
            Review, [keys.review(s.replaced_review) for s in steps if s.replaced_review]
        )
        cancelled = {review.id: review.close("cancelled") for review in replaced}
        taken: list[Step] = []
        batch: list[Change] = []
        for step in steps:
            changes = changes_of(step, self.run, self.content, verdicts.get(step.position), self.team_ids)
            changes += [cancelled[step.replaced_review]] if step.replaced_review else []
            if sum(map(most_writes, [*batch, *changes])) > MAX_WRITES - 2:
                if not self._commit(taken, batch):
                    return False
                taken, batch = [], []
            taken.append(step)
            batch += changes
        return self._commit(taken, batch)

    def _plan(self) -> list[Step]:
        start = self.work.position
        subjects = list(self.matrix.subjects(start, min(start + _CHUNK, self.matrix.size)))
        wanted = [keys.standing(self.run.app_id, each.key or "") for each in subjects if not each.loose]
        standings = {standing.subject_key: standing for standing in self.scope.get_many(Standing, wanted)}
        return [
            plan(
                self.run,
                self.content,
                position,
                subject,
                None if subject.loose else standings.get(subject.key or ""),
            )
            for position, subject in enumerate(subjects, start)
        ]

    def _commit(self, steps: list[Step], changes: list[Change]) -> bool:
        if not load_app(self.scope, self.run.app_id, deleted_too=True).live:
            self._pause()
            return False
        moved = self.work.model_copy(update={"position": steps[-1].position + 1})
        try:
            self.scope.commit(*changes, self._tally(steps), moved)
        except Contended:
            stored = self.scope.get(FanOut, self.work.key())
            if stored is None or stored.revision != self.work.revision:
                return False  # Another worker has taken over.
            raise
        self.work = moved
        return True

    def _tally(self, steps: list[Step]) -> Tally | None:
        moved = [step for step in steps if step.after]
        if not moved:
            return None
        tally = Tally.of(self.scope, self.run.app_id, self.run.id)
        for step in moved:
            tally.add(step.before, -1)
            tally.add(step.after)
        return tally

    def _finish(self, *changes: Change) -> None:
        self.scope.commit(Remove(self.work), *changes)
        # An app that reads itself has its next run waiting for just this.
        waiting = next(open_runs(self.scope, self.run.app_id, {"status": "queued"}), None)
        if waiting and waiting.progress and waiting.progress.stage == "waiting":
            self.scope.commit(Wake(waiting))
