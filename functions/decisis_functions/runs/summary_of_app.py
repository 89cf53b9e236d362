from decisis.core.access import Tier
from decisis.core.verdicts import Summary
from decisis.edge.resources.runs import AppRunAccess
from decisis.edge.route import route


@route("GET /v1/apps/{app_id}/runs/{run_id}/verdicts/summary", Tier.READ)
def handler(call: AppRunAccess) -> Summary:
    """Read a run's counts through its app, as a key that has a grant and no scopes must."""
    return call.run.require_summary()
