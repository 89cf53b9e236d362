from decisis.core.access import Tier
from decisis.core.verdicts import Summary
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route


@route("GET /v1/runs/{run_id}/verdicts/summary", Tier.READ)
def handler(call: RunAccess) -> Summary:
    """Count a run's subjects by outcome, and each card's outcomes."""
    return call.run.require_summary()
