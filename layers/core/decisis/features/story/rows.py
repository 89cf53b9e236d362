"""The rows that a subject was decided from, as they stood in the run's input."""

from collections.abc import Sequence
from typing import Any

from decisis.core.content.models import parse_content
from decisis.core.ledger.stored_episode import StoredEpisode
from decisis.core.shapes import Shape
from decisis.core.tabular.table import Table
from decisis.features.runs.models import Run
from decisis.features.runs.row_numbers import load_row_numbers
from decisis.features.runs.verdicts import matrix_of
from decisis.features.story.finding import SubjectKey, position_of
from decisis.store.pages import CursorQuery, Limit, Offset, cursor, fitting
from decisis.store.reader import Reader


class RowsQuery(CursorQuery):
    subject_key: SubjectKey = None
    limit: Limit = 50
    offset: Offset = 0


class SubjectRow(Shape):
    position: int
    """From 0, as in the locators of evidence."""
    row: int | None
    """As a spreadsheet numbers it, where the run was given a CSV file or a workbook."""
    cells: dict[str, Any]


class SubjectRows(Shape):
    read: str | None
    """Null for a single decision that has no rows."""
    columns: list[str]
    rows: list[SubjectRow]
    total: int
    next: str | None
    input: dict[str, Any]
    """The run's input, without its rows."""
    personal: list[str]
    """The columns and the keys of `input` that hold personal data. An erased value is null."""


def subject_rows(reader: Reader, run: Run, query: RowsQuery) -> SubjectRows:
    matrix = matrix_of(reader, run)
    position = position_of(reader, run, matrix, query.subject_key)
    assert run.episode_root, "a run is frozen before it is decided"
    episode = StoredEpisode(run.episode_root, reader.fetch)
    content = parse_content(reader.document(run.pinned.content_hash))
    inputs = [read.name for read in content.contract.reads if read.kind == "input"]
    read = content.logic.subjects.read if content.logic.subjects else next(iter(inputs), None)
    values = {name: value for name, value in episode.shown_input().items() if name != read}
    personal = [path[0] for path in episode.head.personal]
    if read is None:
        return SubjectRows(
            read=None, columns=[], rows=[], total=0, next=None, input=values, personal=personal
        )

    source = _Rows(episode, read)
    own = matrix.rows_of(position) if run.batch else range(source.size)
    start = query.position + query.offset
    places = own[start : start + query.limit]
    table = source.take(places)
    numbers = load_row_numbers(reader, run) if read == run.numbered_read else None
    rows = (
        SubjectRow(position=place, row=numbers.of(place) if numbers else None, cells=table.shown_row(at))
        for at, place in enumerate(places)
    )
    shown = fitting(rows, SubjectRow.model_dump)
    following = cursor(end) if (end := start + len(shown)) < len(own) else None
    personal += table.personal.columns if table.personal else []
    return SubjectRows(
        read=read,
        columns=table.names,
        rows=shown,
        total=len(own),
        next=following,
        input=values,
        personal=personal,
    )


class _Rows:
    """A read's rows. A short list of them stays inside the input."""

    def __init__(self, episode: StoredEpisode, read: str) -> None:
        self._stored = episode.table(read) if read in episode else None
        self._inline: list[dict[str, Any]] = episode.head.input.get(read) or []
        self.size = self._stored.head.size if self._stored else len(self._inline)

    def take(self, places: Sequence[int]) -> Table:
        return (
            self._stored.take(places) if self._stored else Table.of_rows([self._inline[at] for at in places])
        )
