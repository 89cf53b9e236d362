from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, route
from decisis.features.candidates.models import CandidateView
from decisis.features.candidates.offering import NewCandidate, offer


@route("POST /v1/apps/{app_id}/rule-candidates", Tier.OPERATE, status=201, memory=HEAVY, mcp="propose_rule")
def handler(call: AppCall, body: NewCandidate) -> CandidateView:
    """Propose a card, or have one derived from `precedent_ids`. The draft stays as it is."""
    return offer(call.scope, call.app, body).view
