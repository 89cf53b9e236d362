from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.runs.lookup import run_of_app, views_of
from decisis.features.runs.models import RunView


@route("GET /v1/apps/{app_id}/runs/{run_id}", Tier.READ)
def handler(call: PastAppView, run_id: str) -> RunView:
    """Read a run through its app, as a key that has a grant and no scopes must."""
    return next(views_of(call.reader, [run_of_app(call.reader, call.app, run_id)]))
