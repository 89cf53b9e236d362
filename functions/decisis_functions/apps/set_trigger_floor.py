from pydantic import Field

from decisis import clock
from decisis.core.access import Tier
from decisis.core.shapes import Given
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.catalog import saved
from decisis.features.apps.entry import Entry, entry
from decisis.features.runs.finding import Moment


class Floor(Given):
    trigger_floor_at: Moment | None = Field(default_factory=clock.now)


@route("POST /v1/apps/{app_id}/trigger-floor", Tier.CONFIGURE)
def handler(call: AppCall, body: Floor) -> Entry:
    """Data published before this time triggers nothing. Left out, it is now; null clears it."""
    call.app.trigger_floor_at = body.trigger_floor_at
    call.scope.commit(*saved(call.scope, call.app))
    return entry(call.app)
