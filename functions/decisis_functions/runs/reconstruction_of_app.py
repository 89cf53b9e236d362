from decisis.core.access import Tier
from decisis.edge.resources.runs import AppRunAccess
from decisis.edge.route import HEAVY, Role, route
from decisis.features.runs.reconstruction import Reconstruction, bundle_url


@route("GET /v1/apps/{app_id}/runs/{run_id}/reconstruction", Tier.READ, role=Role.RUNNER, memory=HEAVY)
def handler(call: AppRunAccess) -> Reconstruction:
    """Read a run's bundle through its app, as a key that has a grant and no scopes must."""
    return Reconstruction(url=bundle_url(call.reader, call.run))
