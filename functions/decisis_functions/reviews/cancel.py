from decisis.core.access import Tier
from decisis.edge.resources.reviews import ReviewCall
from decisis.edge.route import route
from decisis.features.reviews.inbox import withdraw
from decisis.features.reviews.models import ReviewView
from decisis.features.reviews.showing import shown


@route("POST /v1/reviews/{review_id}/cancel", Tier.OPERATE)
def handler(call: ReviewCall) -> ReviewView:
    """Close a review with no answer."""
    call.review.require_open()
    withdraw(call.scope, call.review, "cancelled")
    return shown(call.reader, call.review)
