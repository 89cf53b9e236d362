from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.reviews.teams import Team, TeamView
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/review-teams", Tier.READ)
def handler(call: View, query: PageQuery) -> Page[TeamView]:
    """List the review teams."""
    teams = call.reader.query(Team, keys.TEAMS, after=query.after)
    return page(teams, query.limit, lambda team: team.view, lambda team: team.id)
