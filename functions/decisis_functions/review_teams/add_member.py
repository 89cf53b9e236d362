from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.members import TeamMember, require_member, shown
from decisis.features.reviews.teams import require_team


class NewMember(StrictInput):
    user_id: str


@route("POST /v1/review-teams/{team_id}/members", Tier.CONFIGURE, status=201)
def handler(call: Call, team_id: str, body: NewMember) -> TeamMember:
    """Add a member of the workspace to a team."""
    team, member = require_team(call.reader, team_id), require_member(call.reader, body.user_id)
    team.member_ids = sorted({*team.member_ids, member.user_id})
    call.scope.commit(team)
    return shown(member)
