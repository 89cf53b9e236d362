from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.apps.entry import CatalogEntry, entry
from decisis.features.lifecycle.drafts import NewApp, create_app


@route("POST /v1/apps", Tier.CONFIGURE, status=201, mcp="create_app")
def handler(call: Call, body: NewApp) -> CatalogEntry:
    """Create an app, disabled. Its `content`, if given, becomes draft 1."""
    return entry(create_app(call.scope, call.caller, body))
