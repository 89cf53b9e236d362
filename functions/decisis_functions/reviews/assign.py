from decisis.core.access import Tier
from decisis.edge.resources.reviews import ReviewCall
from decisis.edge.route import route
from decisis.features.access.members import require_member
from decisis.features.reviews.inbox import Assignment, assign
from decisis.features.reviews.models import ReviewView
from decisis.features.reviews.showing import shown


@route("POST /v1/reviews/{review_id}/assign", Tier.OPERATE)
def handler(call: ReviewCall, body: Assignment) -> ReviewView:
    """Assign a review to a member, or route it to a team."""
    if body.assignee_user_id:
        require_member(call.reader, body.assignee_user_id)
    assign(call.scope, call.caller, call.review, body)
    return shown(call.reader, call.review)
