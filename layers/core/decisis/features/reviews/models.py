"""A review, as it is stored and shown."""

from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from decisis import clock
from decisis.core import codec
from decisis.core.content.models import ReviewKind
from decisis.core.controls.state import SubjectState
from decisis.core.refusals import Conflict, TooLarge
from decisis.core.shapes import Shape, StrictInput
from decisis.core.verdicts import DecidedBy
from decisis.features.reviews.context import CardShown, SubjectContext
from decisis.store import keys
from decisis.store.records import Listing, Record, Timer, Wake

ReviewStatus = Literal["open", "assigned", "resolved", "expired", "cancelled"]
STATUSES: tuple[ReviewStatus, ...] = get_args(ReviewStatus)

Origin = Literal["run", "caller", "exception"]
FollowUp = Literal["proposal", "precedent"]

MAX_GIVEN_BYTES = 64 * 1024
_FOLLOW_UP_SECONDS = 900


def outcome_contract(may_set: list[str]) -> dict[str, Any]:
    """What a review takes when its answer settles a subject."""
    properties: dict[str, Any] = {
        "outcome": {"enum": ["passed", "failed"]},
        "note": {"type": "string", "maxLength": 4000},
    }
    if may_set:
        outputs: dict[str, Any] = {name: {} for name in may_set}
        properties["outputs"] = {"type": "object", "properties": outputs, "additionalProperties": False}
    return {
        "type": "object",
        "required": ["outcome"],
        "properties": properties,
        "additionalProperties": False,
    }


def require_small(**parts: Any) -> None:
    for name, part in parts.items():
        if len(codec.encode(part)) > MAX_GIVEN_BYTES:
            raise TooLarge("review_too_large", f"{name}: is past the limit of {MAX_GIVEN_BYTES // 1024} KB.")


class Feedback(StrictInput):
    proposal_verdict: Literal["accepted", "corrected", "rejected"] | None = None
    correction: Annotated[str, Field(max_length=4000)] | None = None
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
    card_id: str | None = None
    """The card that asks for it."""
    team_id: str | None = None
    owner_only: bool = False
    """`team_from` named no team, so an owner answers it or routes it."""
    next_review_id: str | None = None
    """The approval that its pass opened."""
    assignee_user_id: str | None = None
    expires_at: str | None = None
    created_at: str
    closed_at: str | None = None
    pruned_at: str | None = None
    """Its run was pruned, and it lost its question, context and notes."""


class Review(Record, ReviewView):
    app_slug: str
    settles: Literal["standing", "run"] | None = None
    """What its answer decides: a subject's standing decision, or a subject that belongs to its run alone."""
    state: SubjectState | None = None
    """Of a subject that belongs to its run alone, and so has no standing decision to hold it."""
    position: int | None = None
    """Of its subject in the run, where `context` lacks personal values that the run can give."""
    follow_up: FollowUp | None = None
    """What a worker has yet to do for it."""

    def key(self) -> keys.Key:
        return keys.review(self.id)

    def listings(self) -> list[Listing]:
        tags = self.model_dump(include={"app_id", "kind", "origin", "team_id", "assignee_user_id"})
        tags["unproposed"] = None if self.proposal or self.closed_at else self.likeness
        listings = [Listing(keys.reviews(self.status).at(self.id), tags)]
        if self.run_id and not self.pruned_at:
            keeps_run = "yes" if not self.closed_at and self.origin != "exception" else None
            listings.append(Listing(keys.reviews_of_run(self.run_id).at(self.id), {"keeps_run": keeps_run}))
        if self.is_precedent:
            listings.append(Listing(keys.precedents(self.app_id).at(self.id), {"likeness": self.likeness}))
        return listings

    def timer(self) -> Timer | None:
        if self.follow_up:
            return Timer(self.follow_up, clock.later(_FOLLOW_UP_SECONDS), recovery=True)
        return Timer("review_expiry", self.expires_at) if self.expires_at and not self.closed_at else None

    def awaiting(self, follow_up: FollowUp | None) -> "Review | Wake":
        """The change that saves it. Each save outdates the job under way, so a follow-up is started anew."""
        self.follow_up = follow_up
        return Wake(self) if follow_up else self

    @property
    def is_reserved(self) -> bool:
        """Whether only its team, or only an owner, may resolve it."""
        return self.owner_only or (self.kind == "approval" and self.team_id is not None)

    @property
    def is_precedent(self) -> bool:
        settled = self.status == "resolved" and not self.next_review_id
        return settled and self.origin != "exception" and not self.pruned_at

    @property
    def answer(self) -> dict[str, Any]:
        """The values without the note, which speaks of one subject only."""
        values = self.values or {}
        return {"outcome": values["outcome"]} if self.settles else values

    @cached_property
    def case(self) -> SubjectContext | None:
        """The context that a run gave it. A caller's is whatever the caller sent."""
        is_given = self.origin == "run" and not self.pruned_at
        return SubjectContext.model_validate(self.context) if is_given else None

    @property
    def cards_at_fault(self) -> list[CardShown]:
        rules = self.case.rules if self.case and not self.case.acted_on else []
        return [rule for rule in rules if rule.outcome != "passed"]

    @property
    def causes(self) -> frozenset[str]:
        """Which cards held the subject and how, and which thresholds blocked it."""
        if self.case is None or self.case.acted_on:
            return frozenset()
        cards = (f"{rule.rule_id} {rule.outcome} {rule.reason}" for rule in self.cards_at_fault)
        return frozenset([*cards, *self.case.blocked_by])

    @property
    def likeness(self) -> str:
        """Equal for an app's reviews that have the same causes and take the same kind of answer."""
        basis = [self.app_id, self.origin, self.kind, self.settles is None, self.input_contract]
        return codec.digest([*basis, sorted(self.causes)])[:32]

    @property
    def view(self) -> ReviewView:
        return ReviewView.model_validate(self.model_dump())

    @property
    def in_events(self) -> dict[str, Any]:
        """The fields that every event about this review carries."""
        return self.model_dump() | {"review_id": self.id, "app": self.app_slug}

    def close(self, status: ReviewStatus) -> "Review":
        self.status, self.closed_at, self.follow_up = status, clock.now(), None
        return self

    def require_open(self) -> None:
        if self.resolved_by:
            message = f"This review was already resolved by {self.resolved_by.label}, so nothing was saved."
            raise Conflict("review_closed", message, status=self.status, resolved_by=self.resolved_by.label)
        overdue = self.expires_at is not None and self.expires_at <= clock.now()
        if self.closed_at or overdue:
            status = self.status if self.closed_at else "expired"
            raise Conflict("review_closed", f"This review is {status}.", status=status)
