"""Proposing an answer to a review of an assisted app. Only a resolver can apply it."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import Field

from decisis.core import codec
from decisis.core.content.json_schema import first_violation
from decisis.core.shapes import StrictInput
from decisis.features.reviews.inbox import require_review
from decisis.features.reviews.models import Proposal, Review
from decisis.features.reviews.precedents import alike, closest
from decisis.outbound import model
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import Job

_CONSULTED = 5
_RENEWED = 200

_INSTRUCTIONS = (
    "You draft an answer to a review, which a person will check. `context` holds the rules and values that "
    "caused it, and `precedents` how people answered reviews like it. Give `values` that fit "
    "`input_contract`, and a short `rationale`."
)


Rationale = Annotated[str, Field(min_length=1, max_length=1500)]


class Draft(StrictInput):
    values: dict[str, Any]
    rationale: Rationale


class Settling(StrictInput):
    outcome: Literal["passed", "failed"]
    note: str | None = None


class SubjectDraft(StrictInput):
    """Spelt out, so that an endpoint which enforces schemas can give nothing but an outcome."""

    values: Settling
    rationale: Rationale


def propose(job: Job) -> None:
    if review := job.record(Review):
        precedents = closest(review, alike(job.scope, review))[:_CONSULTED]
        proposal = _from_model(review, precedents) or _from_precedents(precedents)
        until_uncontended(partial(_attach, job.scope, review.id, proposal))


def renew_proposals(scope: Scope, precedent: Review) -> None:
    """Reviews that got no proposal have a precedent to draw on now."""
    for status in ("open", "assigned"):
        waiting = scope.listed(Review, keys.reviews(status), {"unproposed": precedent.likeness})
        for review in list(islice(waiting, _RENEWED)):
            if not review.closed_at:
                with suppress(Contended):
                    scope.commit(review.awaiting("proposal"))


def _attach(scope: Scope, review_id: str, proposal: Proposal | None) -> None:
    """The review is read again, since it may have been assigned or answered while the model wrote."""
    review = require_review(scope, review_id)
    if review.follow_up == "proposal":
        review.proposal, review.follow_up = proposal, None
        scope.commit(review)


def _from_model(review: Review, precedents: list[Review]) -> Proposal | None:
    data = review.model_dump(include={"question", "context", "input_contract"}) | {
        "precedents": [each.model_dump(include={"question", "context", "values"}) for each in precedents]
    }
    shape: type[Draft | SubjectDraft] = SubjectDraft if review.settles else Draft
    try:
        draft = model.ask(_INSTRUCTIONS, data, shape).model_dump(exclude_defaults=True)
    except model.ModelFailed:
        return None
    if first_violation(review.input_contract, draft["values"]):
        return None
    return Proposal(**draft, source="model")


def _from_precedents(precedents: list[Review]) -> Proposal | None:
    """The answer that most of them got. In a tie, that of the nearest."""
    if not precedents:
        return None
    answers = [codec.canonical(each.answer) for each in precedents]
    usual = max(answers, key=answers.count)
    agreeing = [each for each, answer in zip(precedents, answers, strict=True) if answer == usual]
    names = ", ".join((each.subject_key or each.id)[:100] for each in agreeing)
    rationale = f"{len(agreeing)} of the {len(precedents)} nearest precedents got this answer: {names}."
    return Proposal(values=agreeing[0].answer, rationale=rationale, source="precedents")
