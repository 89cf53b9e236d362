from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import Role, route
from decisis.features.erasure.models import ErasureView
from decisis.features.erasure.starting import ErasureRequest, start


@route("POST /v1/erasures", Tier.OWNER, status=202, role=Role.RUNNER)
def handler(call: Call, body: ErasureRequest) -> ErasureView:
    """Erase the personal cells of every row that has this value in one of them, in all history."""
    return start(call.scope, call.caller, body)
