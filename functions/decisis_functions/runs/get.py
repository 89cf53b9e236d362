from decisis.core.access import Tier
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route
from decisis.features.runs.lookup import views_of
from decisis.features.runs.models import RunView


@route("GET /v1/runs/{run_id}", Tier.READ, mcp="get_run")
def handler(call: RunAccess) -> RunView:
    """Read a run: its status and, once it is decided, its decision or summary."""
    return next(views_of(call.reader, [call.run]))
