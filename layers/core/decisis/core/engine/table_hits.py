"""Which rows of a table gave the results of a run."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from decisis.core.language.evaluator import Evaluated
from decisis.core.language.tables.hit_policies import UNDECIDED, UNMATCHED
from decisis.core.language.tables.table import DecisionTable
from decisis.core.verdicts import TableCounts

Tally = tuple[int, ...]
"""A subject's hits: places of rows, `UNMATCHED` or `UNDECIDED`. With `each`, those of all its items."""


class TableHits:
    def __init__(self, table: DecisionTable, evaluated: Evaluated, size: int) -> None:
        self.table = table
        self._evaluated = evaluated
        self._size = size

    def by_subject(self) -> list[Tally]:
        """A table that is the same for all subjects was looked up once."""
        tallies: list[Tally] = [()] * len(self._evaluated.column.values)
        for subjects, found in self._evaluated.notes.hits:
            for subject, tally in zip(subjects, found, strict=True):
                tallies[subject] += tally
        return tallies if len(tallies) == self._size else tallies * self._size

    def counts(self) -> TableCounts:
        times = 1 if len(self._evaluated.column.values) == self._size else self._size
        counted = Counter(chain.from_iterable(found for _, found in self._evaluated.notes.hits))
        return count_hits(self.table, ((tally, count * times) for tally, count in counted.items() if times))


def count_hits(table: DecisionTable, counted: Iterable[tuple[Tally, int]]) -> TableCounts:
    totals: Counter[int] = Counter()
    for tally, count in counted:
        for row in tally:
            totals[row] += count
    hits = sorted((table.numbers[row], count) for row, count in totals.items() if row >= 0)
    return TableCounts(
        table=table.name,
        rows=len(table.numbers),
        hits={str(number): count for number, count in hits},
        unmatched=totals[UNMATCHED],
        undecided=totals[UNDECIDED],
    )
