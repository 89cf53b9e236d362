"""Reviews that a caller raises: a question of its own, or a request to override a subject's decision."""

from typing import Annotated, Any

from pydantic import Field

from decisis import clock
from decisis.core.content.json_schema import check_schema
from decisis.core.content.models import ReviewKind
from decisis.core.refusals import Conflict, Invalid
from decisis.core.shapes import StrictInput
from decisis.features.apps.models import App
from decisis.features.reviews.models import OUTCOME_CONTRACT, Review, require_small
from decisis.features.reviews.raising import raised
from decisis.features.reviews.teams import named_team_id
from decisis.features.runs.lookup import Moment, run_of_app
from decisis.features.standing.subjects import Standing, Tally
from decisis.store import keys
from decisis.store.receipts import Once
from decisis.store.records import Change
from decisis.store.scope import Scope


class NewReview(StrictInput):
    kind: ReviewKind = "approval"
    question: Annotated[str, Field(min_length=1, max_length=4000)]
    input_contract: dict[str, Any] | None = None
    subject_key: str | None = None
    run_id: str | None = None
    context: dict[str, Any] = Field(default_factory=dict)
    team_id: str | None = None
    expires_at: Moment | None = None


def ask(scope: Scope, app: App, given: NewReview, once: Once) -> Review:
    if (given.input_contract is None) == (given.subject_key is None):
        raise Invalid("invalid_request", "body: needs either input_contract, or subject_key for an override.")
    if given.expires_at and given.expires_at <= clock.now():
        raise Invalid("invalid_request", "expires_at: is in the past.")
    require_small(context=given.context, input_contract=given.input_contract)
    if given.input_contract is not None:
        check_schema(given.input_contract, "input_contract")
    if given.run_id:
        run_of_app(scope, app, given.run_id)
    review = Review.model_validate(
        given.model_dump()
        | {
            "id": clock.new_id(),
            "app_id": app.id,
            "app_slug": app.slug,
            "origin": "caller",
            "created_at": clock.now(),
        }
        | {"input_contract": OUTCOME_CONTRACT if given.input_contract is None else given.input_contract}
        | {"team_id": given.team_id and named_team_id(scope, given.team_id)}
    )
    override = [] if given.subject_key is None else _override(scope, review, given.subject_key)
    scope.commit(*override, *raised(review, app.face["mode"]), once.receipt(review.view))
    return review


def _override(scope: Scope, review: Review, subject_key: str) -> list[Change]:
    standing = scope.require(Standing, keys.standing(review.app_id, subject_key), "subject")
    if standing.review_id:
        raise Conflict(
            "review_open", "This subject already has an open review.", review_id=standing.review_id
        )
    review.kind, review.settles, review.run_id = "approval", "standing", standing.run_id
    review.team_id = standing.approvers or review.team_id
    review.context |= standing.model_dump(include={"outcome", "decision", "outputs", "acted", "version"})
    tally = Tally.of(scope, review.app_id, review.id)
    tally.add(standing, -1)
    standing.review_id = review.id
    tally.add(standing)
    return [standing, tally]
