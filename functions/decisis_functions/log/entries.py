from decisis.core.access import Tier
from decisis.core.proof.log import LogEntry
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.log.proofs import EntriesQuery, entries_page
from decisis.store.pages import Page


@route("GET /v1/log/entries", Tier.READ)
def handler(call: View, query: EntriesQuery) -> Page[LogEntry]:
    """List the log's entries, oldest first. A leaf's data is its `record_hash` as ASCII text."""
    return entries_page(call.reader, query)
