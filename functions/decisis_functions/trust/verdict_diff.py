from decisis.core.access import Tier
from decisis.core.compare.diff import VerdictDiff
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.trust.diff import DiffRequest, diff


@route("POST /v1/apps/{app_id}/replay/verdict-diff", Tier.OPERATE, memory=HEAVY, mcp="verdict_diff")
def handler(call: AppView, body: DiffRequest) -> VerdictDiff:
    """Show which subjects of recent runs a candidate, by default the draft, would flip. It only reads."""
    return diff(call.reader, call.caller, call.app, body)
