from decisis.core.access import Role, Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.members import TeamMember, change_role, require_member, shown


class NewRole(StrictInput):
    role: Role


@route("PUT /v1/team/members/{user_id}/workspace-role", Tier.OWNER)
def handler(call: Call, user_id: str, body: NewRole) -> TeamMember:
    """Change a member's role, for their sessions and their tokens alike."""
    member = require_member(call.scope, user_id)
    change_role(call.scope, member, body.role)
    return shown(member)
