from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.reviews.teams import NewTeam, TeamView, new_team


@route("POST /v1/review-teams", Tier.CONFIGURE, status=201)
def handler(call: Call, body: NewTeam) -> TeamView:
    """Create a review team. Cards route reviews to it by its name."""
    team = new_team(call.reader, body)
    call.scope.commit(team)
    return team.view
