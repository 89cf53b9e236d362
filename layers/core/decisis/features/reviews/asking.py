"""Reviews that a caller raises: a question of its own, or a request to override a subject's decision."""

from typing import Annotated, Any

from pydantic import Field

from decisis import clock
from decisis.core.access import Caller
from decisis.core.content.json_schema import check_schema
from decisis.core.content.models import ReviewKind
from decisis.core.refusals import Invalid
from decisis.core.shapes import StrictInput
from decisis.features.apps.models import App
from decisis.features.reviews.models import Review, require_small
from decisis.features.reviews.overrides import override
from decisis.features.reviews.raising import raised
from decisis.features.reviews.teams import named_team_id
from decisis.features.runs.lookup import Moment, run_of_app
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


def ask(scope: Scope, caller: Caller, app: App, given: NewReview, once: Once) -> Review:
    if (given.input_contract is None) == (given.subject_key is None):
        raise Invalid("invalid_request", "body: needs either input_contract, or subject_key for an override.")
    if given.expires_at and given.expires_at <= clock.now():
        raise Invalid("invalid_request", "expires_at: is in the past.")
    require_small(context=given.context, input_contract=given.input_contract)
    if given.input_contract is not None:
        check_schema(given.input_contract, "input_contract")
    if run := run_of_app(scope, app, given.run_id) if given.run_id else None:
        run.require_kept()
    about = given.model_dump() | {
        "id": clock.new_id(),
        "app_id": app.id,
        "app_slug": app.slug,
        "origin": "caller",
        "created_at": clock.now(),
        "team_id": given.team_id and named_team_id(scope, given.team_id),
    }
    is_question = given.subject_key is None
    # An ended run is saved, so that a pruning which has not seen the review loses.
    saved: list[Change | None] = [run] if run and run.ended else []
    review, changes = (
        (Review.model_validate(about), saved) if is_question else override(scope, caller, app, about)
    )
    scope.commit(*changes, *raised(review, app.summary.mode), once.receipt(review.view))
    return review
