from typing import Annotated

from pydantic import Field

from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.catalog import saved
from decisis.features.apps.entry import CatalogEntry, entry
from decisis.features.apps.naming import Description, DisplayName


class Presentation(StrictInput):
    display_name: DisplayName | None = None
    description: Description | None = None
    display_icon: Annotated[str, Field(max_length=200)] | None = None


@route("PATCH /v1/apps/{app_id}/presentation", Tier.CONFIGURE)
def handler(call: AppCall, body: Presentation) -> CatalogEntry:
    """Change how the app is shown. Null clears its description or icon."""
    changed = body.model_dump(exclude_unset=True) | {
        "display_name": body.display_name or call.app.display_name
    }
    app = call.app.model_copy(update=changed)
    call.scope.commit(*saved(call.scope, app))
    return entry(app)
