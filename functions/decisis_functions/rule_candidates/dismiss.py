from decisis.core.access import Tier
from decisis.edge.candidates import CandidateCall
from decisis.edge.route import route
from decisis.features.candidates.models import CandidateView


@route("POST /v1/rule-candidates/{candidate_id}/dismiss", Tier.OPERATE, mcp="dismiss_rule")
def handler(call: CandidateCall) -> CandidateView:
    """Turn a rule candidate down. More precedents of its kind do not bring it back."""
    call.scope.commit(call.candidate.close("dismissed"))
    return call.candidate.view
