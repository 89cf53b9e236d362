from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.runs.lookup import Runs, RunsQuery, list_runs


@route("GET /v1/apps/{app_id}/runs", Tier.READ, mcp="list_runs")
def handler(call: PastAppView, query: RunsQuery) -> Runs:
    """List the app's runs, newest first."""
    return list_runs(call.reader, call.app, query)
