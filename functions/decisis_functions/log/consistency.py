from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.log.proofs import Consistency, ConsistencyQuery, consistency


@route("GET /v1/log/consistency", Tier.READ)
def handler(call: View, query: ConsistencyQuery) -> Consistency:
    """Prove that the log at one size extends the log at an earlier size."""
    return consistency(call.reader, query)
