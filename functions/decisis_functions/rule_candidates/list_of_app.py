from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.candidates.models import CandidatesQuery, CandidateView, list_candidates
from decisis.store.pages import Page


@route("GET /v1/apps/{app_id}/rule-candidates", Tier.READ, mcp="list_rule_candidates")
def handler(call: AppView, query: CandidatesQuery) -> Page[CandidateView]:
    """List an app's rule candidates, newest first, each with its precedents and its verdict diff."""
    return list_candidates(call.reader, query, call.app.id)
