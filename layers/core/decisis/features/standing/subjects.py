"""A subject's standing decision, and its history."""

import heapq
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from decisis import clock
from decisis.core.controls.state import SubjectState
from decisis.core.shapes import Shape
from decisis.core.verdicts import DecidedBy, Outcome
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Listing, Record


class StandingView(Shape):
    subject_key: str
    run_id: str
    version: int
    outcome: Outcome
    decision: str
    outputs: dict[str, Any]
    decided_by: DecidedBy
    acted: list[str] = Field(default_factory=list)
    """The names of the acts that the subject has ever fired."""
    review_id: str | None = None
    """Its open review."""
    updated_at: str


class Standing(Record, SubjectState):
    app_id: str
    subject_key: str
    review_id: str | None = None
    updated_at: str
    respelt: str | None = None
    """Its key in its last run, where that is spelt otherwise than when the subject was first seen."""
    search_terms: list[str] = Field(default_factory=list)
    """Format 1 stored none."""

    def key(self) -> keys.Key:
        return keys.standing(self.app_id, self.subject_key)

    def listings(self) -> list[Listing]:
        return [Listing(keys.subjects_called(term).at(self.listed_as)) for term in self.search_terms]

    @property
    def listed_as(self) -> str:
        return f"{self.app_id}#{keys.hashed(self.subject_key)}"

    @property
    def key_in_run(self) -> str:
        return self.respelt or self.subject_key

    @property
    def view(self) -> StandingView:
        return StandingView.model_validate(self, from_attributes=True)

    def moved(self, state: SubjectState, review_id: str | None) -> "Standing":
        """The record that takes this one's place."""
        return self.model_copy(update=vars(state) | {"review_id": review_id, "updated_at": clock.now()})

    def remembered(self) -> "Past":
        return Past(app_id=self.app_id, id=clock.new_id(), standing=self.view)


class Past(Record):
    """One step in a subject's history."""

    app_id: str
    id: str
    standing: StandingView

    def key(self) -> keys.Key:
        return keys.history(self.app_id, self.standing.subject_key).at(self.id)


def require_standing(reader: Reader, app_id: str, subject_key: str) -> Standing:
    return reader.require(Standing, keys.standing(app_id, subject_key), "subject")


def all_standings(reader: Reader, app_id: str, after: str = "", page_size: int = 1000) -> Iterator[Standing]:
    """In the order of their keys."""
    spans = (keys.standings(app_id, shard) for shard in range(keys.SUBJECT_SHARDS))
    shards = [reader.query(Standing, span, after=after, page_size=page_size) for span in spans]
    return heapq.merge(*shards, key=lambda standing: standing.key().sort)
