from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.datasets.models import Dataset, require_source
from decisis.features.datasets.reading import DataVersionView, list_versions
from decisis.store.pages import Page, PageQuery


@route("GET /v1/reference-data/{source_id}/versions", Tier.READ)
def handler(call: View, source_id: str, query: PageQuery) -> Page[DataVersionView]:
    """List a reference table's versions, newest first."""
    dataset = require_source(call.reader, Dataset, "reference_table", source_id)
    return list_versions(call.reader, dataset, query)
