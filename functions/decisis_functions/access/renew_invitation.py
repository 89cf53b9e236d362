from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.invitation_links import new_link
from decisis.features.access.members import InvitedMember, require_member, shown


@route("POST /v1/team/members/{user_id}/invitation", Tier.OWNER)
def handler(call: Call, user_id: str) -> InvitedMember:
    """Make a new link for a member who has not joined yet. Their earlier link stops working."""
    member = require_member(call.scope, user_id)
    url = new_link(call.scope.workspace_id, member)
    call.scope.commit(member)
    return InvitedMember(**shown(member).model_dump(), invitation_url=url)
