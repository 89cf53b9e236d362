from decisis.core.access import Tier
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route
from decisis.features.log.proofs import Inclusion, InclusionQuery, inclusion


@route("GET /v1/runs/{run_id}/inclusion", Tier.READ)
def handler(call: RunAccess, query: InclusionQuery) -> Inclusion:
    """Prove that a sealed run is in the log."""
    return inclusion(call.reader, call.run, query)
