from decisis.core.access import Tier
from decisis.edge.resources.runs import AppRunAccess
from decisis.edge.route import route
from decisis.features.runs.journal import Journal, JournalQuery, journal_page


@route("GET /v1/apps/{app_id}/runs/{run_id}/events", Tier.READ)
def handler(call: AppRunAccess, query: JournalQuery) -> Journal:
    """Read a run's journal through its app, as a key that has a grant and no scopes must."""
    return journal_page(call.reader, call.run, query)
