from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.reviews.teams import (
    TeamDescription,
    TeamName,
    TeamView,
    require_free_name,
    require_team,
)


class TeamChange(StrictInput):
    name: TeamName | None = None
    description: TeamDescription | None = None


@route("PATCH /v1/review-teams/{team_id}", Tier.CONFIGURE)
def handler(call: Call, team_id: str, body: TeamChange) -> TeamView:
    """Rename or describe a team."""
    team = require_team(call.reader, team_id)
    team = team.model_copy(update=body.model_dump(exclude_unset=True) | {"name": body.name or team.name})
    require_free_name(call.reader, team.name, team.id)
    call.scope.commit(team)
    return team.view
