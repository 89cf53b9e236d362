from decisis.core.access import Tier
from decisis.edge.resources.reviews import ReviewAccess
from decisis.edge.route import route
from decisis.features.reviews.resolvers import ReviewDetail, detail_for


@route("GET /v1/reviews/{review_id}", Tier.READ, mcp="get_review")
def handler(call: ReviewAccess) -> ReviewDetail:
    """Read a review, with the values and cards that caused it."""
    return detail_for(call.reader, call.caller, call.review)
