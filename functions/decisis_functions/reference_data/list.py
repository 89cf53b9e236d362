from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.datasets.models import DatasetView
from decisis.features.datasets.reading import list_datasets
from decisis.store.pages import Page, PageQuery


@route("GET /v1/reference-data", Tier.READ)
def handler(call: View, query: PageQuery) -> Page[DatasetView]:
    """List the reference tables."""
    return list_datasets(call.reader, "reference_table", query)
