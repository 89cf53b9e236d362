"""The inbox: listing reviews, and what can be done to one short of resolving it."""

import heapq
from collections.abc import Iterator
from itertools import islice

from decisis.core import access
from decisis.core.access import Caller, Tier
from decisis.core.content.models import ReviewKind
from decisis.core.refusals import Forbidden, Invalid
from decisis.core.shapes import Shape, StrictInput
from decisis.features.reviews.models import STATUSES, Review, ReviewStatus, ReviewView
from decisis.features.reviews.showing import with_values
from decisis.features.reviews.teams import named_team_id
from decisis.features.standing.subjects import require_standing
from decisis.features.standing.tallies import tallied
from decisis.store import keys
from decisis.store.pages import CursorQuery, Limit, Offset, page
from decisis.store.reader import Reader
from decisis.store.scope import Scope
from decisis.store.timers import Job

_WAITING = ("open", "assigned")


class ReviewsQuery(CursorQuery):
    status: ReviewStatus | None = None
    waiting: bool | None = None
    """True is open and assigned together, and false the others."""
    kind: ReviewKind | None = None
    assignee_user_id: str | None = None
    team_id: str | None = None
    limit: Limit = 50
    offset: Offset = 0


class Reviews(Shape):
    reviews: list[ReviewView]
    total: int
    next: str | None


class Assignment(StrictInput):
    """A field that is left out stays as it is, and null clears it."""

    assignee_user_id: str | None = None
    team_id: str | None = None


def require_review(reader: Reader, review_id: str) -> Review:
    return reader.require(Review, keys.review(review_id), "review")


def list_reviews(reader: Reader, query: ReviewsQuery, **more: str | None) -> Reviews:
    """Newest first."""
    where = query.model_dump(include={"kind", "assignee_user_id", "team_id"}) | more
    spans = [
        keys.reviews(status)
        for status in STATUSES
        if query.status in (None, status) and query.waiting in (None, status in _WAITING)
    ]
    after = query.after
    lists = (reader.listings(span, where, high=after) for span in spans)
    merged = heapq.merge(*lists, key=lambda row: row["sk"], reverse=True)
    rows = (row for row in merged if not (after and row["sk"].endswith(after)))
    reviews = reader.follow(Review, islice(rows, query.offset, query.offset + query.limit + 1))
    shown = page(
        with_values(reader, reviews), query.limit, lambda review: review.view, lambda review: review.id
    )
    total = sum(reader.count(span, where) for span in spans)
    return Reviews(reviews=shown.data, total=total, next=shown.pagination.next_cursor)


def assign(scope: Scope, caller: Caller, review: Review, assignment: Assignment) -> None:
    review.require_open()
    if not assignment.model_fields_set:
        raise Invalid("invalid_request", "body: needs assignee_user_id or team_id.")
    if "team_id" in assignment.model_fields_set:
        if review.is_reserved and not access.may(caller, Tier.CONFIGURE):
            message = "Moving an approval away from its team requires the 'configure' tier."
            raise Forbidden("insufficient_tier", message, required="configure")
        review.team_id = assignment.team_id and named_team_id(scope, assignment.team_id)
        review.owner_only = review.owner_only and review.team_id is None
    if "assignee_user_id" in assignment.model_fields_set:
        review.assignee_user_id = assignment.assignee_user_id
    review.status = "assigned" if review.assignee_user_id else "open"
    scope.commit(review.awaiting(review.follow_up))


def withdraw(scope: Scope, review: Review, status: ReviewStatus) -> None:
    """Close a review with no answer. Its subject keeps its standing decision."""
    if review.settles != "standing":
        scope.commit(review.close(status))
        return
    before = require_standing(scope, review.app_id, review.subject_key or "")
    after = before.model_copy(update={"review_id": None, "inquiry": None})
    scope.commit(review.close(status), after, tallied(scope, [(before, after)]))


def open_reviews(reader: Reader, app_id: str) -> Iterator[Review]:
    for status in _WAITING:
        yield from reader.listed(Review, keys.reviews(status), {"app_id": app_id})


def cancel_if_open(scope: Scope, review_id: str) -> None:
    if not (review := require_review(scope, review_id)).closed_at:
        withdraw(scope, review, "cancelled")


def expire(job: Job) -> None:
    if review := job.record(Review):
        withdraw(job.scope, review, "expired")
