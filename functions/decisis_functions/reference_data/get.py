from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.datasets.models import Dataset, DatasetView, require_source


@route("GET /v1/reference-data/{source_id}", Tier.READ)
def handler(call: View, source_id: str) -> DatasetView:
    """Read a reference table, by its id or its name."""
    return require_source(call.reader, Dataset, "reference_table", source_id).view
