from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import HEAVY, route
from decisis.features.datasets.files import File
from decisis.features.datasets.models import DatasetView
from decisis.features.datasets.versions import NewDataset, NewFileQuery, create_dataset
from decisis.features.reads.table_checks import reader_warnings


@route("POST /v1/data-products", Tier.OPERATE, status=201, memory=HEAVY)
def handler(call: Call, body: NewDataset | File, query: NewFileQuery) -> DatasetView:
    """Create a data product from rows, an upload, or a file body with `?name=`."""
    return create_dataset(call.scope, "data_product", body, query, reader_warnings)
