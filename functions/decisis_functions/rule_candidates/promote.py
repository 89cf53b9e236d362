from decisis.core.access import Tier
from decisis.edge.candidates import CandidateCall
from decisis.edge.route import HEAVY, route
from decisis.features.candidates.models import CandidateView
from decisis.features.candidates.promotion import promote


@route("POST /v1/rule-candidates/{candidate_id}/promote", Tier.CONFIGURE, memory=HEAVY, mcp="promote_rule")
def handler(call: CandidateCall) -> CandidateView:
    """Put a rule candidate's card into the app's draft. Nothing is published."""
    return promote(call.scope, call.caller, call.candidate).view
