from decisis.core.access import Role, Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.members import TeamMember, invitation, shown
from decisis.features.access.people import Email


class Invite(StrictInput):
    email: Email
    role: Role


@route("POST /v1/team/invite", Tier.OWNER, status=201)
def handler(call: Call, body: Invite) -> TeamMember:
    """Invite a person. They become a member when they sign in with this address verified."""
    member, invitations = invitation(call.scope, body.email, body.role)
    call.scope.commit(member, invitations)
    return shown(member)
