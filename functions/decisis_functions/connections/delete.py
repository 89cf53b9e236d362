from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.datasets.models import delete_source
from decisis.store.pages import Deleted


@route("DELETE /v1/connections/{source_id}", Tier.OWNER)
def handler(call: Call, source_id: str) -> Deleted:
    """Remove a connection. Runs keep the rows that they froze."""
    return delete_source(call.scope, "database", source_id)
