from pydantic import ConfigDict

from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.http import Request
from decisis.edge.route import route
from decisis.importers.draft import Imported
from decisis.importers.models import MEDIA_TYPES, import_model
from decisis.importers.sheets.tables import SheetOptions


class ImportQuery(SheetOptions):
    """`name` is the file's, which names an app whose model has none. The others are for spreadsheets."""

    model_config = ConfigDict(strict=False)

    name: str = "imported"


@route("POST /v1/apps/import", Tier.CONFIGURE, takes=" ".join(MEDIA_TYPES))
def handler(call: View, request: Request, query: ImportQuery) -> Imported:
    """Translate a DMN model, a GoRules graph or a spreadsheet into a manifest. Nothing is saved."""
    return import_model(request.body, query.name, query)
