from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.members import remove_member, require_member
from decisis.store.pages import Deleted


@route("DELETE /v1/team/members/{user_id}", Tier.OWNER)
def handler(call: Call, user_id: str) -> Deleted:
    """Remove a member, or withdraw an invitation."""
    remove_member(call.scope, require_member(call.scope, user_id))
    return Deleted(id=user_id)
