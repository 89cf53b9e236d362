from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.datasets.models import Dataset, require_source
from decisis.features.datasets.reading import RowsPage, RowsQuery, rows_page


@route("GET /v1/reference-data/{source_id}/rows", Tier.READ)
def handler(call: View, source_id: str, query: RowsQuery) -> RowsPage:
    """Read the rows of the newest version, or of `version`."""
    return rows_page(call.reader, require_source(call.reader, Dataset, "reference_table", source_id), query)
