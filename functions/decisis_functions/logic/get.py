from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.lifecycle.logic_view import BothLogics, both_logics


@route("GET /v1/apps/{app_id}/logic", Tier.READ, mcp="get_logic")
def handler(call: AppView) -> BothLogics:
    """Read the logic of the draft and of the active version."""
    return both_logics(call.reader, call.app)
