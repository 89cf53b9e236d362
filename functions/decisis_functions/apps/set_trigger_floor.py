from pydantic import Field

from decisis import clock
from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.catalog import saved
from decisis.features.apps.entry import CatalogEntry, entry
from decisis.features.runs.lookup import Moment


class Floor(StrictInput):
    trigger_floor_at: Moment | None = Field(default_factory=clock.now)


@route("POST /v1/apps/{app_id}/trigger-floor", Tier.CONFIGURE)
def handler(call: AppCall, body: Floor) -> CatalogEntry:
    """Data published before this time triggers nothing. Left out, it is now; null clears it."""
    call.app.trigger_floor_at = body.trigger_floor_at
    call.scope.commit(*saved(call.scope, call.app))
    return entry(call.app)
