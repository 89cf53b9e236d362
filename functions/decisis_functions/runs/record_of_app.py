from decisis.core.access import Tier
from decisis.edge.resources.runs import AppRunAccess
from decisis.edge.route import route
from decisis.features.runs.record import Sealed, sealed_record


@route("GET /v1/apps/{app_id}/runs/{run_id}/record", Tier.READ)
def handler(call: AppRunAccess) -> Sealed:
    """Read a run's sealed record through its app, as a key that has a grant and no scopes must."""
    return sealed_record(call.reader, call.run)
