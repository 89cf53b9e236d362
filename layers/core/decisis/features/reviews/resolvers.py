"""Who may answer a review."""

from pydantic import Field

from decisis.core.access import Caller
from decisis.core.refusals import Forbidden
from decisis.features.events.payloads import Failure
from decisis.features.reviews.models import Review, ReviewView
from decisis.features.reviews.showing import shown
from decisis.features.reviews.teams import find_team
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run
from decisis.store.reader import Reader


class ReviewDetail(ReviewView):
    barred: Failure | None = Field(default=None, exclude_if=lambda barred: barred is None)
    """Why you may not answer it, where it asks for someone else."""


def detail_for(reader: Reader, caller: Caller, review: Review) -> ReviewDetail:
    detail = ReviewDetail.model_validate(shown(reader, review).model_dump())
    if not review.closed_at:
        run = require_run(reader, review.run_id) if review.run_id else None
        try:
            require_resolver(reader, caller, review, run)
        except Forbidden as refusal:
            detail.barred = Failure(reason=refusal.reason, message=refusal.message)
    return detail


def require_resolver(reader: Reader, caller: Caller, review: Review, run: Run | None) -> None:
    # A surface token names a person too, but the page that holds it is the publisher's.
    signed_in = caller.kind == "session"
    is_owner = signed_in and caller.role == "owner"
    if run and not signed_in and (caller.user_id or caller.id) in run.deciders:
        raise Forbidden("own_decision", "An outside decider cannot resolve the reviews of its own run.")
    if review.owner_only and not is_owner:
        raise Forbidden("owner_required", "No team was found for this review, so it is left to an owner.")
    if review.kind != "approval":
        return
    if not signed_in:
        raise Forbidden(
            "person_required", "An approval is resolved by a signed-in person, not by a key or a token."
        )
    if run and run.caller.user_id == caller.user_id:
        raise Forbidden("own_run", "An approval is resolved by someone who did not start the run.")
    team = find_team(reader, review.team_id) if review.team_id else None
    if review.team_id and not (caller.user_id in team.member_ids if team else is_owner):
        raise Forbidden(
            "team_required", "This approval is resolved by a member of its team.", team_id=review.team_id
        )
