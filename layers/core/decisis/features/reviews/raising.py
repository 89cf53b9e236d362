"""Reviews that Decisis raises itself: for each step of a subject's inquiry, and for a fault."""

from typing import Any

from decisis import clock
from decisis.core.content.models import Content, Mode
from decisis.core.controls.state import SubjectState
from decisis.core.verdicts import Verdict
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import ExceptionRaised, Failure, ReviewRaised
from decisis.features.reviews.context import SubjectContext
from decisis.features.reviews.models import Review, outcome_contract
from decisis.features.reviews.teams import TeamIds
from decisis.features.runs.models import Run
from decisis.features.standing.subjects import Standing
from decisis.store.records import Change

_NOTE_CONTRACT = {"type": "object", "properties": {"note": {"type": "string", "maxLength": 4000}}}
_CARRIED = {"app_id", "app_slug", "run_id", "subject_key", "origin", "question", "context", "expires_at"}


def raised(review: Review, mode: Mode) -> list[Change]:
    saved = review.awaiting("proposal" if mode == "assisted" else None)
    return [saved, emit(ReviewRaised.model_validate(review.in_events))]


def exception(run: Run, error: Failure, mode: Mode = "external") -> list[Change]:
    """For a failed run of any mode, or for a decision task, which only External mode has."""
    review = Review(
        **_new(run),
        kind="judgment",
        origin="exception",
        question=f"A run needs attention: {error.message}",
        context={"error": error.model_dump()},
        input_contract=_NOTE_CONTRACT,
    )
    return [*raised(review, mode), emit(ExceptionRaised.model_validate(review.in_events | {"error": error}))]


def subject_review(
    run: Run, content: Content, state: SubjectState, verdict: Verdict, teams: TeamIds
) -> Review:
    """For a held subject, or for one that has changed since it was acted on."""
    key = state.subject_key if isinstance(state, Standing) else verdict.subject_key
    about = _new(run) | {
        "subject_key": key,
        "origin": "run",
        "question": _question(key or "This decision", state, verdict),
        "context": SubjectContext.of(content, state, verdict).model_dump(),
    }
    return step_review(about, state, teams)


def next_review(previous: Review, state: SubjectState, teams: TeamIds) -> Review:
    """For the approval that follows the one just given."""
    about = previous.model_dump(include=_CARRIED | {"position"})
    about |= {"id": clock.new_id(), "created_at": clock.now()}
    return step_review(about, state, teams)


def step_review(about: dict[str, Any], state: SubjectState, teams: TeamIds) -> Review:
    """The review for the first step of the subject's inquiry."""
    inquiry = state.inquiry
    assert inquiry, "a review about a subject belongs to an inquiry"
    step, lasting = inquiry.steps[0], isinstance(state, Standing)
    team_id = teams.of(step.team)
    progress = {
        "outputs": state.outputs | inquiry.set_outputs,
        "signed": [each.model_dump() for each in inquiry.signed],
        "to_follow": [each.model_dump() for each in inquiry.steps[1:]],
    }
    routing = {
        "kind": step.kind,
        "card_id": step.card,
        # A team that content names stays by its name, so that its approvals are there once it is made.
        "team_id": team_id or (None if step.by_expression else step.team),
        "owner_only": step.by_expression and team_id is None,
        "context": about["context"] | progress,
        "input_contract": outcome_contract(step.may_set),
        "settles": "standing" if lasting else "run",
        "state": None if lasting else state,
    }
    return Review.model_validate(about | routing)


def _question(name: str, state: SubjectState, verdict: Verdict) -> str:
    assert state.inquiry, "a review about a subject belongs to an inquiry"
    if state.inquiry.cause == "changed" and state.acted_on and (other := state.acted_on.other_key):
        return f"{name} may have been acted on already, under the key {other}. Does it pass as a new subject?"
    if state.inquiry.cause == "changed":
        return f"{name} has changed since it was acted on ({', '.join(state.acted)}). Does it pass now?"
    return f"{name} is held: {_why_held([step.card for step in state.inquiry.steps], verdict)}. Does it pass?"


def _why_held(asking: list[str | None], verdict: Verdict) -> str:
    if verdict.blocked_by:
        return f"it is blocked by {', '.join(verdict.blocked_by)}"
    if verdict.outcome == "failed" and (cards := [card for card in asking if card]):
        many = f"the cards {', '.join(cards[:5])} each ask for a person"
        return many if cards[1:] else f"the card {cards[0]} asks for a person"
    unsettled = [rule.rule_id for rule in verdict.rules if rule.outcome == "indeterminate"]
    return f"{', '.join(unsettled[:5])} could not be decided" if unsettled else "it could not be decided"


def _new(run: Run) -> dict[str, Any]:
    where = {"app_id": run.app_id, "app_slug": run.app_slug, "run_id": run.id}
    return where | {"id": clock.new_id(), "created_at": clock.now()}
