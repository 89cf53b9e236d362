from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.data.models import DatasetView
from decisis.features.data.reading import list_datasets
from decisis.features.storage.pages import Page, PageQuery


@route("GET /v1/data-products", Tier.READ)
def handler(call: View, query: PageQuery) -> Page[DatasetView]:
    """List the data products."""
    return list_datasets(call.reader, "data_product", query)
