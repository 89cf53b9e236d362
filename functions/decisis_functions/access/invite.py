from decisis.core.access import Role, Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.invitation_links import new_link
from decisis.features.access.members import InvitedMember, invitation, shown
from decisis.features.access.people import Email


class Invite(StrictInput):
    email: Email
    role: Role


@route("POST /v1/team/invite", Tier.OWNER, status=201)
def handler(call: Call, body: Invite) -> InvitedMember:
    """Invite a person. They join through the link, or by signing in with this address verified."""
    member, invitations = invitation(call.scope, body.email, body.role)
    url = new_link(call.scope.workspace_id, member)
    call.scope.commit(member, invitations)
    return InvitedMember(**shown(member).model_dump(), invitation_url=url)
