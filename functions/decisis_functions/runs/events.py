from decisis.core.access import Tier
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route
from decisis.features.runs.journal import Journal, JournalQuery, journal_page


@route("GET /v1/runs/{run_id}/events", Tier.READ, mcp="get_journal")
def handler(call: RunAccess, query: JournalQuery) -> Journal:
    """Read a run's hash-chained journal, oldest first. `next` is the cursor for the rest of a long one."""
    return journal_page(call.reader, call.run, query)
