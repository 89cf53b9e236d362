"""An app's counts of its standing decisions."""

from collections import Counter
from collections.abc import Sequence

from pydantic import Field

from decisis.core.shapes import Shape
from decisis.features.standing.subjects import Standing
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record

Move = tuple[Standing | None, Standing]
"""A standing decision before and after a change."""


class Tally(Record):
    """A share of the app's counts. Writers spread over several, and only the sum has a meaning."""

    app_id: str
    shard: int
    counts: dict[str, int] = Field(default_factory=dict)

    def key(self) -> keys.Key:
        return keys.tally(self.app_id, self.shard)


class SubjectsSummary(Shape):
    subjects: int = 0
    passed: int = 0
    failed: int = 0
    indeterminate: int = 0
    acted: int = 0
    in_review: int = 0


def tallied(reader: Reader, moves: Sequence[Move]) -> Tally | None:
    """The change to commit with these moves, which are of one app."""
    change = Counter(name for _, after in moves for name in _counted_as(after))
    change.subtract(name for before, _ in moves if before for name in _counted_as(before))
    if not any(change.values()):
        return None
    first = moves[0][1]
    empty = Tally(app_id=first.app_id, shard=keys.tally_shard(first.run_id + first.subject_key))
    tally = reader.get(Tally, empty.key()) or empty
    change.update(tally.counts)
    tally.counts = dict(change)
    return tally


def summary(reader: Reader, app_id: str) -> SubjectsSummary:
    total: Counter[str] = Counter()
    for tally in reader.get_many(Tally, keys.all_tallies(app_id)):
        total.update(tally.counts)
    return SubjectsSummary(**total)


def _counted_as(standing: Standing) -> list[str]:
    flags = {"subjects": True, "acted": standing.acted, "in_review": standing.review_id}
    return [standing.outcome, *(name for name, holds in flags.items() if holds)]
