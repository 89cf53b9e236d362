"""A rule candidate, as it is stored and shown."""

from typing import Literal

from pydantic import Field

from decisis import clock
from decisis.core.compare.diff import VerdictDiff
from decisis.core.content.models import Card, CardState
from decisis.core.refusals import Conflict
from decisis.core.shapes import Shape
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page
from decisis.store.reader import Reader
from decisis.store.records import Listing, Record

CandidateStatus = Literal["open", "promoted", "dismissed"]
CandidateOrigin = Literal["feedback", "precedents", "caller"]
Needless = Literal["already_added", "already_decided", "no_room"]


class CandidateView(Shape):
    id: str
    app_id: str
    status: CandidateStatus = "open"
    origin: CandidateOrigin
    card: Card
    card_state: CardState
    replaces: Card | None
    """The card with the same id, whose place it takes."""
    precedent_ids: list[str]
    """The resolved reviews that support it."""
    reproduced_ids: list[str]
    """Those of them that the rules, with this card, settle as the person did."""
    contrary_ids: list[str] = Field(default_factory=list)
    """Reviews with the same causes that got the other outcome."""
    content_hash: str
    """Of the draft or active version that `verdict_diff` starts from."""
    verdict_diff: VerdictDiff | None
    warnings: list[str]
    promoted_to_version: int | None = None
    not_made: Needless | None = None
    """Why a resolver who asked for a rule got none. Such a candidate is dismissed from the start."""
    created_at: str
    closed_at: str | None = None


class Candidate(Record, CandidateView):
    def key(self) -> keys.Key:
        return keys.RULE_CANDIDATES.at(self.id)

    def listings(self) -> list[Listing]:
        return [
            Listing(keys.CANDIDATES_BY_AGE.at(self.place), {"app_id": self.app_id, "status": self.status})
        ]

    @property
    def place(self) -> str:
        return f"{self.created_at}#{self.id}"

    @property
    def view(self) -> CandidateView:
        return CandidateView.model_validate(self.model_dump())

    def close(self, status: CandidateStatus) -> "Candidate":
        if self.closed_at:
            raise Conflict("candidate_closed", f"This rule candidate is {self.status}.", status=self.status)
        self.status, self.closed_at = status, clock.now()
        return self


class CandidatesQuery(PageQuery):
    status: CandidateStatus | None = None


def require_candidate(reader: Reader, candidate_id: str) -> Candidate:
    return reader.require(Candidate, keys.RULE_CANDIDATES.at(candidate_id), "rule candidate")


def list_candidates(reader: Reader, query: CandidatesQuery, app_id: str | None) -> Page[CandidateView]:
    """Newest first."""
    found = reader.listed(
        Candidate, keys.CANDIDATES_BY_AGE, {"app_id": app_id, "status": query.status}, after=query.after
    )
    return page(found, query.limit, lambda candidate: candidate.view, lambda candidate: candidate.place)
