from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import View
from decisis.edge.route import Role, route
from decisis.features.access.introduction import Membership
from decisis.features.access.invitation_links import accept


class AcceptedInvitation(StrictInput):
    token: str
    """What follows `#invitation=` in the link."""


@route("POST /v1/invitations/accept", Tier.ANY, role=Role.WRITER)
def handler(call: View, body: AcceptedInvitation) -> Membership:
    """Join a workspace through an invitation's link. It takes a session, whatever its address."""
    workspace, member = accept(call.caller, body.token.strip())
    return Membership(id=workspace.id, name=workspace.name, role=member.role)
