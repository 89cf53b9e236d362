from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.reviews.teams import require_team
from decisis.store.pages import Deleted
from decisis.store.records import Remove


@route("DELETE /v1/review-teams/{team_id}", Tier.CONFIGURE)
def handler(call: Call, team_id: str) -> Deleted:
    """Delete a team. Its open approvals wait until they are routed to another."""
    call.scope.commit(Remove(require_team(call.reader, team_id)))
    return Deleted(id=team_id)
