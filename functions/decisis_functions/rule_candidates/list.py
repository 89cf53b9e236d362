from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.apps.catalog import resolve_app_id
from decisis.features.candidates.models import CandidatesQuery, CandidateView, list_candidates
from decisis.store.pages import Page


class AllCandidatesQuery(CandidatesQuery):
    app_id: str | None = None


@route("GET /v1/rule-candidates", Tier.READ)
def handler(call: View, query: AllCandidatesQuery) -> Page[CandidateView]:
    """List the workspace's rule candidates, newest first."""
    app_id = query.app_id and (resolve_app_id(call.reader, query.app_id) or "none")
    return list_candidates(call.reader, query, app_id)
