"""Resolving a review: its answer, the journal entry, the standing decision and the acts, in one commit."""

from typing import Any

from pydantic import Field

from decisis.core.access import Caller
from decisis.core.content.json_schema import first_violation
from decisis.core.controls.settlement import Answered, settle
from decisis.core.controls.state import RefusedCells, Signature, SubjectState
from decisis.core.shapes import StrictInput, invalid
from decisis.core.verdicts import DecidedBy, Resolution
from decisis.features.apps.catalog import load_app
from decisis.features.apps.versions import logic_of
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import ReviewResolved
from decisis.features.reviews import format_1
from decisis.features.reviews.models import Feedback, Review, require_small
from decisis.features.reviews.raising import next_review, raised
from decisis.features.reviews.resolvers import require_resolver
from decisis.features.reviews.teams import TeamIds
from decisis.features.runs import journal
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing import acts
from decisis.features.standing.refused import RunCells
from decisis.features.standing.subjects import Standing, require_standing
from decisis.features.standing.superseding import is_superseded
from decisis.features.standing.tallies import tallied
from decisis.ports.table import Contended
from decisis.store.records import Change
from decisis.store.scope import Scope

_RESOLVED = {"outcome", "decision", "decided_by", "set_outputs"}


class Answer(StrictInput):
    values: dict[str, Any] = Field(default_factory=dict)
    feedback: Feedback | None = None


def resolve(scope: Scope, caller: Caller, review: Review, answer: Answer) -> None:
    review.require_open()
    load_app(scope, review.app_id).require_live()
    run = require_run(scope, review.run_id) if review.run_id else None
    require_resolver(scope, caller, review, run)
    if run:
        run.require_kept()
    require_small(values=answer.values)
    if problem := first_violation(review.input_contract, answer.values, "values"):
        raise invalid("invalid_values", [problem])
    review.values, review.feedback = answer.values, answer.feedback
    review.resolved_by = DecidedBy(type="human", label=caller.label)
    review.close("resolved")
    changes, noted = _Settling(scope, caller, run, review).changes() if run and review.settles else ([], {})
    # A run that is under way belongs to its worker, whose commit a foreign journal entry would undo.
    if run and run.status not in ("queued", "running"):
        noted = review.model_dump(include={"subject_key", "kind", "values"}) | noted
        changes += [run, journal.append(run, "review.resolved", caller.actor, review_id=review.id, **noted)]
    saved = review.awaiting("precedent" if review.is_precedent else None)
    scope.commit(saved, emit(ReviewResolved.model_validate(review.in_events)), *changes)


class _Settling:
    """What an answer does to the review's subject."""

    def __init__(self, scope: Scope, caller: Caller, run: Run, review: Review) -> None:
        self._scope, self._caller, self._run, self._review = scope, caller, run, review
        self._values = review.values or {}
        self._content = logic_of(scope, run.pinned).content
        self._standing: Standing | None = None
        if review.settles == "standing":
            self._standing = require_standing(scope, review.app_id, review.subject_key or "")
            if self._standing.review_id != review.id:
                raise Contended  # The review was closed just after it was read.

    def changes(self) -> tuple[list[Change | None], dict[str, Any]]:
        """Those of the commit, and what the journal's entry adds to the answer."""
        before, review, run = self._standing, self._review, self._run
        state, event = self._state(), self._event()
        superseded = before is not None and is_superseded(self._scope, before)
        settlement = settle(self._content, state, event, superseded=superseded)
        assert settlement, "an answer is taken or refused"
        state = settlement.state
        after = before and before.moved(state, None)
        changes: list[Change | None] = []
        noted: dict[str, Any] = {"subject_key": before.key_in_run} if before else {}
        if state.inquiry:
            following = next_review(review, after or state, TeamIds(self._scope))
            review.next_review_id = noted["next_review_id"] = following.id
            changes += raised(following, self._content.mode)
        else:
            noted["decision"] = state.decision
            noted |= {"set_outputs": state.set_outputs} if state.set_outputs else {}
            refs = acts.refs_of(run, settlement, review.subject_key, loose=before is None)
            changes += [*acts.fired(run, settlement, refs, self._grounds()), after and after.remembered()]
            if not run.batch:
                run.resolution = Resolution(review_id=review.id, **state.model_dump(include=_RESOLVED))
        if before and after:
            after.review_id = review.next_review_id
            changes += [after, tallied(self._scope, [(before, after)])]
        return changes, noted

    def _state(self) -> SubjectState:
        state = self._standing or self._review.state
        if state and state.inquiry:
            return state
        return format_1.state_behind(self._scope, self._run, self._content, self._review, self._standing)

    def _event(self) -> Answered:
        review, caller, outcome = self._review, self._caller, self._values["outcome"]
        signature = Signature(
            user_id=caller.user_id, label=caller.label, review_id=review.id, at=review.closed_at or ""
        )
        cells = self._refused_cells(self._standing) if self._standing and outcome == "failed" else None
        return Answered(outcome, signature, self._values.get("outputs", {}), cells)

    def _refused_cells(self, standing: Standing) -> RefusedCells:
        matrix = matrix_of(self._scope, self._run)
        return RunCells(self._scope, self._run).refused(
            matrix.rows_of(matrix.keys.index(standing.key_in_run))
        )

    def _grounds(self) -> acts.Grounds:
        """The evidence is the run's. An override's context comes from its caller and proves nothing."""
        rules = case.rules if (case := self._review.case) else []
        said = f"Resolved as {self._values['outcome']} by {self._caller.label}."
        return acts.Grounds(
            evidence=list(dict.fromkeys(item.locator for rule in rules for item in rule.evidence)),
            rationale=self._values.get("note") or said,
        )
