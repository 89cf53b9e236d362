from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.access.members import TeamMember, members_by_id, shown
from decisis.features.reviews.teams import require_team
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/review-teams/{team_id}/members", Tier.READ)
def handler(call: View, team_id: str, query: PageQuery) -> Page[TeamMember]:
    """List a team's members."""
    user_ids = sorted(
        user_id for user_id in require_team(call.reader, team_id).member_ids if user_id > query.after
    )
    return page(
        members_by_id(call.reader, user_ids).values(), query.limit, shown, lambda member: member.user_id
    )
