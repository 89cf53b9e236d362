from decisis.core.access import Tier
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route
from decisis.features.runs.record import Sealed, sealed_record


@route("GET /v1/runs/{run_id}/record", Tier.READ, mcp="get_record")
def handler(call: RunAccess) -> Sealed:
    """Read a live run's sealed record. The seal is a JWS over the SHA-256 of the record's canonical JSON."""
    return sealed_record(call.reader, call.run)
