"""Appending to a run's journal. The run holds the head, so an entry commits only together with its run."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from decisis import clock
from decisis.core.access import Actor
from decisis.core.proof.journal import JournalEntry, next_entry
from decisis.core.shapes import Shape
from decisis.features.runs.models import Run
from decisis.store import keys
from decisis.store.pages import CursorQuery, at_most, page
from decisis.store.reader import Reader
from decisis.store.records import Record


class StoredEntry(Record):
    run_id: str
    entry: JournalEntry

    def key(self) -> keys.Key:
        return keys.journal_entry(self.run_id, self.entry.seq)


def append(run: Run, type: str, actor: Actor, **data: Any) -> StoredEntry:
    entry = next_entry(run.journal_seq + 1, run.journal_head, type, clock.now(), actor, data)
    run.journal_seq, run.journal_head = entry.seq, entry.hash
    return StoredEntry(run_id=run.id, entry=entry)


def entries(reader: Reader, run: Run, after_seq: int = 0) -> Iterator[JournalEntry]:
    """Up to the head that this reading of the run holds."""
    for stored in reader.query(
        StoredEntry, keys.journal(run.id), after=keys.number_name(after_seq), page_size=500
    ):
        if stored.entry.seq <= run.journal_seq:
            yield stored.entry


class JournalQuery(CursorQuery):
    limit: Annotated[int, Field(ge=1), at_most(1000)] = 1000


class Journal(Shape):
    events: list[JournalEntry]
    next: str | None


def journal_page(reader: Reader, run: Run, query: JournalQuery) -> Journal:
    shown = page(
        entries(reader, run, query.position), query.limit, lambda each: each, lambda each: str(each.seq)
    )
    return Journal(events=shown.data, next=shown.pagination.next_cursor)
