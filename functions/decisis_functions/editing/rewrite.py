from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.editing.rewrites import RewriteRequest, Rewritten, rewrite


@route("POST /v1/rewrites", Tier.CONFIGURE)
def handler(call: View, body: RewriteRequest) -> Rewritten:
    """Rename something in content, or have it decide rows in place of one input."""
    return rewrite(body)
