from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.datasets.models import Dataset, require_source
from decisis.features.datasets.reading import RowsPage, RowsQuery, rows_page


@route("GET /v1/data-products/{source_id}/results", Tier.READ)
def handler(call: View, source_id: str, query: RowsQuery) -> RowsPage:
    """Read the rows of the newest version, or of `version`."""
    return rows_page(call.reader, require_source(call.reader, Dataset, "data_product", source_id), query)
