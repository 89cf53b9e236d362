from decisis.core.access import Tier
from decisis.core.refusals import NotFound
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.reviews.teams import require_team
from decisis.store.pages import Deleted


@route("DELETE /v1/review-teams/{team_id}/members/{user_id}", Tier.CONFIGURE)
def handler(call: Call, team_id: str, user_id: str) -> Deleted:
    """Take a member off a team."""
    team = require_team(call.reader, team_id)
    if user_id not in team.member_ids:
        raise NotFound("No such member of this team.")
    team.member_ids.remove(user_id)
    call.scope.commit(team)
    return Deleted(id=user_id)
