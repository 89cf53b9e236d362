from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.models import ResourceGrant
from decisis.features.reads.grants import NewGrant, grant


@route("POST /v1/apps/{app_id}/grants", Tier.OWNER, status=201)
def handler(call: AppCall, body: NewGrant) -> ResourceGrant:
    """Let the app read a source."""
    granted = grant(call.reader, call.app, body)
    call.scope.commit(call.app)
    return granted
