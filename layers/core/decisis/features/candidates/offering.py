"""A rule candidate that a caller offers: a card of its own, precedents to derive one from, or both."""

from typing import Annotated

from pydantic import Field

from decisis import clock
from decisis.core.content.models import Card
from decisis.core.refusals import Invalid
from decisis.core.shapes import StrictInput
from decisis.features.apps.models import App
from decisis.features.candidates.deriving import derive
from decisis.features.candidates.models import Candidate
from decisis.features.candidates.trial import Trial
from decisis.features.reviews.models import Review
from decisis.features.reviews.precedents import ALIKE
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.scope import Scope


class NewCandidate(StrictInput):
    card: Card | None = None
    precedent_ids: Annotated[list[str], Field(max_length=ALIKE)] = Field(default_factory=list)


def offer(scope: Scope, app: App, given: NewCandidate) -> Candidate:
    named = {each: _precedent(scope, app, at, each) for at, each in enumerate(given.precedent_ids)}
    precedents = list(named.values())
    if given.card is None and not precedents:
        raise Invalid("invalid_request", "body: needs a card, or precedent_ids to derive one from.")
    if given.card is None and any(each.answer != precedents[0].answer for each in precedents):
        raise Invalid("invalid_request", "precedent_ids: these reviews got different answers.")
    trial, candidate_id = Trial(scope, app, precedents), clock.new_id()
    card = given.card or derive(trial, precedents, candidate_id, len(precedents))
    new = {"id": candidate_id, "app_id": app.id, "origin": "caller", "created_at": clock.now()}
    candidate = Candidate.model_validate(trial.findings(card, list(named)) | new)
    scope.commit(candidate)
    return candidate


def _precedent(reader: Reader, app: App, at: int, review_id: str) -> Review:
    review = reader.get(Review, keys.review(review_id))
    if review is None or review.app_id != app.id or not review.is_precedent:
        raise Invalid("invalid_request", f"precedent_ids[{at}]: is not a resolved review of this app.")
    return review
