"""What a sealed run does to each of its subjects, given where they stand now."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from decisis.core.compiler.logic import Logic
from decisis.core.controls.settlement import Decided, Settlement, settle
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.core.verdicts import Subject
from decisis.features.apps.versions import logic_of
from decisis.features.fanout.identity import Identities, Identity
from decisis.features.fanout.same_rows import SameRows
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing import format_1
from decisis.features.standing.acts import ActRef, refs_of
from decisis.features.standing.refused import RunCells
from decisis.features.standing.subjects import Standing
from decisis.features.standing.superseding import NewerRuns
from decisis.store.scope import Scope

CHUNK = 400


@dataclass(frozen=True)
class Plan:
    position: int
    subject: Subject
    before: Standing | None
    identity: Identity
    settlement: Settlement
    acts: list[ActRef]

    @property
    def needs_verdict(self) -> bool:
        return bool(self.acts or self.settlement.state.inquiry)

    @property
    def replaced_reviews(self) -> list[str]:
        return [each.review_id for each in (self.before, *self.identity.closing) if each and each.review_id]


class Planner:
    def __init__(self, scope: Scope, run: Run) -> None:
        self._scope, self._run = scope, run
        self._cells = RunCells(scope, run)
        self._same_rows = SameRows(scope, run)
        self._newer = NewerRuns(scope, run.app_id, run.id)
        self._superseded: set[str] = set()

    @cached_property
    def matrix(self) -> Matrix:
        return matrix_of(self._scope, self._run)

    @cached_property
    def logic(self) -> Logic:
        return logic_of(self._scope, self._run.pinned)

    @cached_property
    def _identities(self) -> Identities:
        return Identities(self._scope, self._run, self.logic, self.matrix)

    def plans(self, start: int) -> list[Plan]:
        """For the chunk from `start` on. A subject that the run does not move has none."""
        subjects = self.matrix.subjects(start, start + CHUNK)
        lasting = {each.key: at for at, each in enumerate(subjects, start) if each.key and not each.loose}
        identities = self._identities.of(lasting)
        planned = (
            self._plan(position, subject, Identity() if subject.loose else identities[subject.key or ""])
            for position, subject in enumerate(subjects, start)
        )
        return [plan for plan in planned if plan]

    def are_outdated(self, plans: list[Plan]) -> bool:
        """Whether a newer run holds a subject that these would act on. Later plans then know of it."""
        acting = {plan.subject.key or "" for plan in plans if plan.acts and not plan.subject.loose}
        superseded = self._newer.holding(acting) if acting else set()
        self._superseded |= superseded
        return bool(superseded)

    def _plan(self, position: int, subject: Subject, identity: Identity) -> Plan | None:
        run, before = self._run, identity.standing
        assert run.decided_by, "only a completed run has subjects"
        if before and before.by_person:
            before = format_1.completed(self._scope, before)
        if before and self._has_passed_rows(before, subject):
            subject = msgspec.structs.replace(subject, rows_hash=before.rows_hash)
        same_cells = bool(before and self._has_refused_cells(before, position, subject))
        event = Decided(
            run.id, run.pinned.version, run.occasion or run.id, run.decided_by, subject, same_cells
        )
        superseded = not subject.loose and subject.key in self._superseded
        state = identity.state(before)
        if (settlement := settle(self.logic.content, state, event, superseded=superseded)) is None:
            return None
        acts = refs_of(run, settlement, before.subject_key if before else subject.key, loose=subject.loose)
        return Plan(position, subject, before, identity, settlement, acts)

    def _has_passed_rows(self, before: Standing, subject: Subject) -> bool:
        """Whether a person passed these very rows, though their hash is another."""
        passed = (
            before.by_person and before.outcome == "passed" and before.version == self._run.pinned.version
        )
        return (
            passed
            and before.rows_hash != subject.rows_hash
            and self._same_rows.as_before(before, subject.key or "")
        )

    def _has_refused_cells(self, before: Standing, position: int, subject: Subject) -> bool:
        return before.refused is not None and (
            before.rows_hash == subject.rows_hash
            or self._cells.are_same(before.refused, self.matrix.rows_of(position))
        )
