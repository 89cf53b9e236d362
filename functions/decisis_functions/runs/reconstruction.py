from decisis.core.access import Tier
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import HEAVY, Role, route
from decisis.features.runs.reconstruction import Reconstruction, bundle_url


@route("GET /v1/runs/{run_id}/reconstruction", Tier.READ, role=Role.RUNNER, memory=HEAVY)
def handler(call: RunAccess) -> Reconstruction:
    """Get a short-lived URL of a ZIP that `decisis verify` can prove with no network."""
    return Reconstruction(url=bundle_url(call.reader, call.run))
