"""A review, as it is stored and shown."""

from typing import Any, Literal, get_args

from decisis import clock
from decisis.core.content import ReviewKind
from decisis.core.refusals import Conflict
from decisis.core.shapes import Given, Shape
from decisis.features.events.payloads import DecidedBy
from decisis.features.storage import keys
from decisis.features.storage.records import Listing, Record, Timer

ReviewStatus = Literal["open", "assigned", "resolved", "expired", "cancelled"]
STATUSES: tuple[ReviewStatus, ...] = get_args(ReviewStatus)

Origin = Literal["run", "caller", "exception"]

OUTCOME_CONTRACT = {
    "type": "object",
    "required": ["outcome"],
    "properties": {"outcome": {"enum": ["passed", "failed"]}, "note": {"type": "string", "maxLength": 4000}},
    "additionalProperties": False,
}
"""What a review takes when its answer settles a subject."""


class Feedback(Given):
    proposal_verdict: Literal["accepted", "corrected", "rejected"] | None = None
    correction: str | None = None
    generalize: bool = False


class Proposal(Shape):
    values: dict[str, Any]
    rationale: str
    source: Literal["model", "precedents"]


class ReviewView(Shape):
    id: str
    app_id: str
    run_id: str | None = None
    subject_key: str | None = None
    kind: ReviewKind
    origin: Origin
    status: ReviewStatus = "open"
    question: str
    context: dict[str, Any]
    input_contract: dict[str, Any]
    proposal: Proposal | None = None
    values: dict[str, Any] | None = None
    feedback: Feedback | None = None
    resolved_by: DecidedBy | None = None
    team_id: str | None = None
    assignee_user_id: str | None = None
    expires_at: str | None = None
    created_at: str
    closed_at: str | None = None


class Review(Record, ReviewView):
    app_slug: str
    settles: Literal["standing", "run"] | None = None
    """What its answer decides: a subject's standing decision, or a subject that belongs to its run alone."""

    def key(self) -> keys.Key:
        return keys.review(self.id)

    def listings(self) -> list[Listing]:
        tags = self.model_dump(include={"app_id", "kind", "origin", "team_id", "assignee_user_id"})
        listings = [Listing(keys.reviews(self.status).at(self.id), tags)]
        if self.status == "resolved" and self.origin != "exception":
            listings.append(Listing(keys.precedents(self.app_id).at(self.id)))
        return listings

    def timer(self) -> Timer | None:
        return Timer("review_expiry", self.expires_at) if self.expires_at and not self.closed_at else None

    @property
    def view(self) -> ReviewView:
        return ReviewView.model_validate(self.model_dump())

    @property
    def in_events(self) -> dict[str, Any]:
        """The fields that every event about this review carries."""
        return self.model_dump() | {"review_id": self.id, "app": self.app_slug}

    def close(self, status: ReviewStatus) -> "Review":
        self.status, self.closed_at = status, clock.now()
        return self

    def require_open(self) -> None:
        overdue = self.expires_at is not None and self.expires_at <= clock.now()
        if self.closed_at or overdue:
            status = self.status if self.closed_at else "expired"
            raise Conflict("review_closed", f"This review is {status}.", status=status)
