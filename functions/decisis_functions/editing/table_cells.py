from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.importers.sheets.typed_cells import ReadCells, TypedCells, read_cells


@route("POST /v1/table-cells", Tier.CONFIGURE)
def handler(call: View, body: TypedCells) -> ReadCells:
    """Turn cells as a spreadsheet has them, such as `up to 1,000`, into cells of a decision table."""
    return read_cells(body)
