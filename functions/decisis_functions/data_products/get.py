from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.datasets.models import Dataset, DatasetView, require_source


@route("GET /v1/data-products/{source_id}", Tier.READ)
def handler(call: View, source_id: str) -> DatasetView:
    """Read a data product, by its id or its name."""
    return require_source(call.reader, Dataset, "data_product", source_id).view
