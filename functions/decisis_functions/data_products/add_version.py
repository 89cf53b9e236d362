from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import HEAVY, route
from decisis.features.datasets.files import File
from decisis.features.datasets.models import Dataset, DatasetView, require_source
from decisis.features.datasets.versions import FileQuery, Rows, add_version
from decisis.features.reads.table_checks import reader_warnings
from decisis.store.receipts import Once


@route("POST /v1/data-products/{source_id}/versions", Tier.OPERATE, status=201, memory=HEAVY)
def handler(call: Call, source_id: str, body: Rows | File, query: FileQuery, once: Once) -> DatasetView:
    """Store a new version. It triggers the apps that follow it."""
    dataset = require_source(call.reader, Dataset, "data_product", source_id)
    return add_version(call.scope, dataset, body, query, once, reader_warnings)
