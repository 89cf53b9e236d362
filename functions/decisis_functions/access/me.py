from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.access.introduction import Me, introduce


@route("GET /v1/me", Tier.ANY)
def handler(call: View) -> Me:
    """Who the caller is, with its workspaces and its role or scopes."""
    return introduce(call.caller)
