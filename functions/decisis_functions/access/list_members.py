from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.access.members import TeamMember, all_members, shown
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/team/members", Tier.READ)
def handler(call: View, query: PageQuery) -> Page[TeamMember]:
    """List the workspace's members, with those who have not signed in yet."""
    return page(all_members(call.reader, query.after), query.limit, shown, lambda member: member.user_id)
