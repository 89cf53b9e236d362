from decisis.core.access import Tier
from decisis.core.proof.record import DecisionRecord
from decisis.core.shapes import Shape
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route


class Sealed(Shape):
    record: DecisionRecord
    seal: str


@route("GET /v1/runs/{run_id}/record", Tier.READ, mcp="get_record")
def handler(call: RunAccess) -> Sealed:
    """Read a live run's sealed record. The seal is a JWS over the SHA-256 of the record's canonical JSON."""
    record_hash, seal = call.run.sealed()
    return Sealed(record=call.reader.document(record_hash), seal=seal)
