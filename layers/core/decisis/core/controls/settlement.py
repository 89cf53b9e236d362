"""The one function that says whether a subject is paid: for runs, resolutions and overrides alike."""

from dataclasses import dataclass, field
from typing import Any, Literal

from decisis.core.content.models import Act, Content, Overrides
from decisis.core.controls.approvals import check_set_outputs, faults_of, inquiry_for
from decisis.core.controls.state import RefusedCells, Signature, SubjectState
from decisis.core.refusals import Conflict, Forbidden
from decisis.core.shapes import Problem, invalid
from decisis.core.verdicts import DecidedBy, Outcome, Subject


@dataclass(frozen=True)
class Decided:
    """A sealed run reaches the subject."""

    run_id: str
    version: int
    occasion: str
    decided_by: DecidedBy
    subject: Subject
    same_cells: bool = False
    """Whether the cells that a person refused are still what they were."""


@dataclass(frozen=True)
class Answered:
    """Someone answers the subject's open review."""

    outcome: Literal["passed", "failed"]
    signature: Signature
    outputs: dict[str, Any] = field(default_factory=dict)
    cells: RefusedCells | None = None
    """Of a subject with a key that is refused."""


@dataclass(frozen=True)
class OverrideAsked:
    subject: Subject
    """As its last run decided it."""
    overrides: Overrides | None
    asker: str | None
    team: str | None
    """It counts only where the content names none."""


Event = Decided | Answered | OverrideAsked


@dataclass(frozen=True)
class Settlement:
    """The review that was open closes. If the state has an inquiry, a review opens for its first step."""

    state: SubjectState
    acts: list[Act] = field(default_factory=list)


def settle(
    content: Content, state: SubjectState | None, event: Event, *, superseded: bool = False
) -> Settlement | None:
    """None where the event changes nothing.

    `content` is that of the subject's run. `superseded` says that a newer run which holds the subject
    is sealed, and has yet to reach it.
    """
    if isinstance(event, Decided):
        # Ids sort by acceptance.
        stale = superseded or (state is not None and state.run_id > event.run_id)
        return None if stale else _decided(content, state, event)
    assert state, "only a run gives a subject its first state"
    if superseded:
        message = "A newer run has decided this subject. If it is still held, its new review follows shortly."
        raise Conflict("subject_superseded", message)
    return _answered(content, state, event) if isinstance(event, Answered) else _asked(content, state, event)


def _decided(content: Content, before: SubjectState | None, event: Decided) -> Settlement:
    subject, faults = event.subject, faults_of(content, event.subject)
    # An outside decider chooses in place of `logic.decision`.
    chosen = content.logic.decision is not None and subject.outcome == "passed"
    if_passed = subject.decision if chosen else subject.if_passed
    if before and before.if_passed == if_passed and _pass_covers(before, event, faults):
        return Settlement(before.model_copy(update={"run_id": event.run_id, "inquiry": None}))
    seen: dict[str, Any] = {
        "run_id": event.run_id,
        "version": event.version,
        "rows_hash": subject.rows_hash,
        "outputs": subject.outputs,
        "faults": faults,
        "set_outputs": {},
        "if_passed": if_passed,
    }
    if before and before.refused and event.same_cells:
        return Settlement(before.model_copy(update=seen | {"inquiry": None}))
    state = SubjectState(
        **seen,
        outcome=subject.outcome,
        decision=subject.decision,
        decided_by=event.decided_by,
        occasion=event.occasion,
        acted=before.acted if before else [],
        acted_on=before.acted_on if before else None,
    )
    if state.departs_from_acts:
        state.inquiry = inquiry_for(content, subject, "changed", content.overrides)
    elif subject.held and content.fallback == "hold":
        state.inquiry = inquiry_for(content, subject, "held", content.overrides)
    return Settlement(state) if state.inquiry else _firing(content, state, subject.acts)


def _pass_covers(before: SubjectState, event: Decided, faults: list[str]) -> bool:
    """Whether a person has passed this very case, and the run holds nothing new against it."""
    return (
        before.by_person
        and before.outcome == "passed"
        and (before.rows_hash, before.version) == (event.subject.rows_hash, event.version)
        and before.outputs == event.subject.outputs | before.set_outputs
        and set(faults) <= set(before.faults)
    )


def _asked(content: Content, before: SubjectState, event: OverrideAsked) -> Settlement:
    if event.overrides is None:
        raise _no_overrides()
    inquiry = inquiry_for(content, event.subject, "override", event.overrides)
    inquiry.barred = None if event.overrides.self_approve else event.asker
    if not (first := inquiry.steps[0]).by_expression:
        first.team = first.team or event.team
    return Settlement(before.model_copy(update={"inquiry": inquiry}))


def _answered(content: Content, before: SubjectState, event: Answered) -> Settlement:
    inquiry = before.inquiry
    assert inquiry, "only an open review is answered"
    step, *rest = inquiry.steps
    if event.outcome == "failed":
        if event.outputs:
            raise invalid("invalid_values", [Problem("values.outputs", "are set only with a pass.")])
        return _by_person(content, before, event, {})
    signer = event.signature.user_id
    if not inquiry.may_pass:
        raise _no_overrides()
    if signer and signer == inquiry.barred:
        raise Forbidden("own_request", "An override is approved by someone who did not ask for it.")
    if signer and signer in (each.user_id for each in inquiry.signed):
        raise Forbidden("already_signed", "Each approval of a subject is given by another person.")
    decision = _decision_of(content, before, "passed")
    check_set_outputs(content, step, decision, before.outputs | inquiry.set_outputs, event.outputs)
    set_outputs = inquiry.set_outputs | event.outputs
    if not rest:
        return _by_person(content, before, event, set_outputs)
    signed = [*inquiry.signed, event.signature.model_copy(update={"card": step.card})]
    further = inquiry.model_copy(update={"steps": rest, "signed": signed, "set_outputs": set_outputs})
    return Settlement(before.model_copy(update={"inquiry": further}))


def _by_person(
    content: Content, before: SubjectState, event: Answered, set_outputs: dict[str, Any]
) -> Settlement:
    state = before.model_copy()
    state.outcome, state.decision = event.outcome, _decision_of(content, before, event.outcome)
    state.outputs, state.set_outputs = before.outputs | set_outputs, before.set_outputs | set_outputs
    state.decided_by = DecidedBy(type="human", label=event.signature.label)
    state.inquiry, state.refused = None, event.cells
    # A person has now seen the subject as it is, so only a further change calls for judgment.
    state.acted_on = before.acted_on and state.basis
    return _firing(content, state, content.acts_for(state.outcome, state.decision))


def _decision_of(content: Content, state: SubjectState, outcome: Outcome) -> str:
    return (state.if_passed if outcome == "passed" else None) or content.logic.decisions.of(outcome)


def _firing(content: Content, state: SubjectState, due: tuple[str, ...]) -> Settlement:
    acts = [
        act
        for act in content.contract.acts
        if act.name in due and act.name not in (state.fired if act.repeat else state.acted)
    ]
    if names := [act.name for act in acts]:
        state.acted, state.fired = list(dict.fromkeys([*state.acted, *names])), [*state.fired, *names]
        state.acted_on = state.acted_on or state.basis
    return Settlement(state, acts)


def _no_overrides() -> Conflict:
    return Conflict("overrides_disabled", "This app's content says `overrides: none`, so its rules stand.")
