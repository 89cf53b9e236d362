from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.apps.entry import CatalogEntry, entry
from decisis.features.hosted.refresh import Registration, register


@route("POST /v1/apps/from-url", Tier.CONFIGURE, status=201)
def handler(call: Call, body: Registration) -> CatalogEntry:
    """Register a hosted app from its manifest. It serves once an owner has approved its install."""
    return entry(register(call.scope, body))
