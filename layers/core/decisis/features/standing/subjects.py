"""A subject's standing decision, its history, and the app's counts."""

import heapq
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from decisis import clock
from decisis.core.shapes import Shape
from decisis.core.verdicts import Outcome
from decisis.features.events.payloads import DecidedBy
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record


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


class Basis(Shape):
    """What a subject was when it was acted on."""

    outcome: Outcome
    outputs: dict[str, Any]


class Standing(Record, StandingView):
    app_id: str
    rows_hash: str
    acted_on: Basis | None = None
    approvers: str | None = None
    """The team that its last run asked for an approval. An override goes to the same team."""

    def key(self) -> keys.Key:
        return keys.standing(self.app_id, self.subject_key)

    @property
    def view(self) -> StandingView:
        return StandingView.model_validate(self.model_dump())

    @property
    def departs_from_acts(self) -> bool:
        """It was acted on, and its outcome or one of the outputs that it had then is now another."""
        if self.acted_on is None:
            return False
        before = self.acted_on
        moved = any(self.outputs.get(name, value) != value for name, value in before.outputs.items())
        return moved or before.outcome != self.outcome

    def remembered(self) -> "Past":
        return Past(app_id=self.app_id, id=clock.new_id(), standing=self.view)


class Past(Record):
    """One step in a subject's history."""

    app_id: str
    id: str
    standing: StandingView

    def key(self) -> keys.Key:
        return keys.history(self.app_id, self.standing.subject_key).at(self.id)


class Tally(Record):
    """A share of the app's counts. Writers spread over several, and only the sum has a meaning."""

    app_id: str
    shard: int
    counts: dict[str, int] = Field(default_factory=dict)

    def key(self) -> keys.Key:
        return keys.tally(self.app_id, self.shard)

    @classmethod
    def of(cls, reader: Reader, app_id: str, writer_id: str) -> "Tally":
        empty = cls(app_id=app_id, shard=keys.tally_shard(writer_id))
        return reader.get(cls, empty.key()) or empty

    def add(self, standing: Standing | None, sign: int = 1) -> None:
        if standing:
            flags = {"subjects": True, "acted": standing.acted, "in_review": standing.review_id}
            for name in [standing.outcome, *(name for name, holds in flags.items() if holds)]:
                self.counts[name] = self.counts.get(name, 0) + sign


class SubjectsSummary(Shape):
    subjects: int = 0
    passed: int = 0
    failed: int = 0
    indeterminate: int = 0
    acted: int = 0
    in_review: int = 0


def summary(reader: Reader, app_id: str) -> SubjectsSummary:
    total: Counter[str] = Counter()
    for tally in reader.query(Tally, keys.tallies(app_id)):
        total.update(tally.counts)
    return SubjectsSummary(**total)


def all_standings(reader: Reader, app_id: str, after: str = "", page_size: int = 1000) -> Iterator[Standing]:
    """In the order of their keys."""
    spans = (keys.standings(app_id, shard) for shard in range(keys.SUBJECT_SHARDS))
    shards = [reader.query(Standing, span, after=after, page_size=page_size) for span in spans]
    return heapq.merge(*shards, key=lambda standing: standing.key().sort)
