from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.erasure.models import ErasureView, require_erasure


@route("GET /v1/erasures/{erasure_id}", Tier.OWNER)
def handler(call: View, erasure_id: str) -> ErasureView:
    """Read an erasure: its progress and, once it has completed, what it erased and what remains."""
    return require_erasure(call.reader, erasure_id).view(call.reader)
