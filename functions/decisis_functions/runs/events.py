from typing import Annotated

from pydantic import Field

from decisis.core.access import Tier
from decisis.core.proof.journal import JournalEntry
from decisis.core.shapes import Shape
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route
from decisis.features.runs.journal import entries
from decisis.store.pages import CursorQuery, at_most, page


class JournalQuery(CursorQuery):
    limit: Annotated[int, Field(ge=1), at_most(1000)] = 1000


class Journal(Shape):
    events: list[JournalEntry]
    next: str | None


@route("GET /v1/runs/{run_id}/events", Tier.READ, mcp="get_journal")
def handler(call: RunAccess, query: JournalQuery) -> Journal:
    """Read a run's hash-chained journal, oldest first. `next` is the cursor for the rest of a long one."""
    shown = page(
        entries(call.reader, call.run, query.position),
        query.limit,
        lambda each: each,
        lambda each: str(each.seq),
    )
    return Journal(events=shown.data, next=shown.pagination.next_cursor)
