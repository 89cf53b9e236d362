from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.trust.replay import Replay, ReplayRequest, replay


@route("POST /v1/apps/{app_id}/replays", Tier.OPERATE, memory=HEAVY, mcp="replay")
def handler(call: AppView, body: ReplayRequest) -> Replay:
    """Decide past runs again with one version, and compare with what they decided. Nothing is written."""
    return replay(call.reader, call.app, body)
