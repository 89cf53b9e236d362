from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.datasets.models import delete_source
from decisis.store.pages import Deleted


@route("DELETE /v1/reference-data/{source_id}", Tier.OPERATE)
def handler(call: Call, source_id: str) -> Deleted:
    """Delete a reference table. Runs keep the rows that they froze."""
    return delete_source(call.scope, "reference_table", source_id)
