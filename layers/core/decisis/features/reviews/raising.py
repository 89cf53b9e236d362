"""Reviews that Decisis raises itself: for a subject that a run could not settle, and for a fault."""

from typing import Any

from decisis import clock
from decisis.core.content.models import Content, Mode, Routing
from decisis.core.verdicts import Subject, Verdict
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import ExceptionRaised, Failure, ReviewRaised
from decisis.features.reviews.models import OUTCOME_CONTRACT, Review
from decisis.features.runs.models import Run
from decisis.features.standing.subjects import Standing
from decisis.store.records import Change

_NOTE_CONTRACT = {"type": "object", "properties": {"note": {"type": "string", "maxLength": 4000}}}


def raised(review: Review, mode: Mode) -> list[Change]:
    saved = review.awaiting("proposal" if mode == "assisted" else None)
    return [saved, emit(ReviewRaised.model_validate(review.in_events))]


def exception(run: Run, error: Failure, mode: Mode = "external") -> list[Change]:
    """For a failed run of any mode, or for a decision task, which only External mode has."""
    review = _about(
        run,
        kind="judgment",
        origin="exception",
        question=f"A run needs attention: {error.message}",
        context={"error": error.model_dump()},
        input_contract=_NOTE_CONTRACT,
    )
    return [*raised(review, mode), emit(ExceptionRaised.model_validate(review.in_events | {"error": error}))]


def subject_review(
    run: Run, content: Content, subject: Subject, verdict: Verdict, standing: Standing | None
) -> Review:
    """For a held subject, or for one that has changed since it was acted on."""
    cards = {card.id: card for card in content.logic.cards}
    routing = (cards[subject.review_card].review if subject.review_card in cards else None) or Routing()
    causes = [
        rule.model_dump() | {"sentence": cards[rule.rule_id].sentence if rule.rule_id in cards else ""}
        for rule in verdict.rules
        if rule.outcome in ("failed", "indeterminate") or (verdict.blocked_by and rule.outcome == "passed")
    ]
    context = verdict.model_dump(exclude={"subject_key", "rules"}) | {
        "version": run.pinned.version,
        "rules": causes,
    }
    name = subject.key or "This decision"
    kind, question = routing.kind, f"{name} is held: {_why_held(subject, verdict)}. Does it pass?"
    if standing and standing.acted_on and standing.departs_from_acts:
        context |= {"acted": standing.acted, "acted_on": standing.acted_on.model_dump()}
        question = (
            f"{name} has changed since it was acted on ({', '.join(standing.acted)}). Does it pass now?"
        )
        # A card that asks for an approval keeps its stricter rules on who may answer.
        kind = "approval" if kind == "approval" else "judgment"
    return _about(
        run,
        subject_key=subject.key,
        kind=kind,
        origin="run",
        question=question,
        context=context,
        input_contract=OUTCOME_CONTRACT,
        team_id=routing.team,
        settles="standing" if standing else "run",
    )


def _why_held(subject: Subject, verdict: Verdict) -> str:
    if subject.review_card:
        return f"the card {subject.review_card} asks for a person"
    if verdict.blocked_by:
        return f"it is blocked by {', '.join(verdict.blocked_by)}"
    unsettled = [rule.rule_id for rule in verdict.rules if rule.outcome == "indeterminate"]
    return f"{', '.join(unsettled[:5])} could not be decided" if unsettled else "it could not be decided"


def _about(run: Run, **fields: Any) -> Review:
    where = {"app_id": run.app_id, "app_slug": run.app_slug, "run_id": run.id}
    return Review.model_validate({"id": clock.new_id(), "created_at": clock.now()} | where | fields)
