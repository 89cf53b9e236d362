from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.datasets.models import delete_source
from decisis.store.pages import Deleted


@route("DELETE /v1/data-products/{source_id}", Tier.OPERATE)
def handler(call: Call, source_id: str) -> Deleted:
    """Delete a data product. Runs keep the rows that they froze."""
    return delete_source(call.scope, "data_product", source_id)
