"""What a spreadsheet calls the rows of a run's file.

They are kept beside the episode and not in it, so a title or a blank row changes no hash.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

from decisis.core.engine.episode import Episode
from decisis.core.verdicts import Verdict
from decisis.features.runs.models import Run
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic


class RowNumbers(Record):
    run_id: str
    stretches: list[tuple[int, int]]
    """The position and the number of each row that does not directly follow the one before."""

    def key(self) -> keys.Key:
        return keys.row_numbers(self.run_id)

    def of(self, position: int) -> int:
        start, number = self.stretches[bisect_right(self.stretches, position, key=itemgetter(0)) - 1]
        return number + position - start


def row_numbers_of(run: Run, given: Episode) -> RowNumbers | None:
    """The record to commit with a new run, which is told that it has one."""
    for name, source in given.reads.items():
        if numbers := source.table.row_numbers:
            run.numbered_read = name
            return RowNumbers(run_id=run.id, stretches=list(_stretches(numbers)))
    return None


def _stretches(numbers: Sequence[int]) -> Iterator[tuple[int, int]]:
    yield 0, numbers[0]
    if numbers[-1] - numbers[0] >= len(numbers):
        yield from ((at, numbers[at]) for at in range(1, len(numbers)) if numbers[at] != numbers[at - 1] + 1)


def load_row_numbers(reader: Reader, run: Run) -> RowNumbers | None:
    return reader.get(RowNumbers, keys.row_numbers(run.id)) if run.numbered_read else None


def number_evidence(reader: Reader, run: Run, logic: "Logic", verdicts: Sequence[Verdict]) -> None:
    if numbers := load_row_numbers(reader, run):
        in_file = re.compile(re.escape(f"input:{run.numbered_read}:") + r"([0-9]+):").match
        read = logic.reads.get(run.numbered_read or "")
        fields = (read.fields if read else None) or {}
        parts = (part.evidence for verdict in verdicts for part in verdict.rules + verdict.tables)
        for item in (item for evidence in parts for item in evidence):
            if place := in_file(item.locator):
                item.row = numbers.of(int(place[1]))
                field = fields.get(item.locator[place.end() :])
                item.column = field.column if field else None
