from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.standing.search import FoundSubject, SearchQuery, search
from decisis.store.pages import Page


@route("GET /v1/subjects", Tier.CATALOG, mcp="find_subjects")
def handler(call: View, query: SearchQuery) -> Page[FoundSubject]:
    """Find standing decisions in all apps that you may read, by a key or one part of it, in any case."""
    return search(call.reader, call.caller, query)
