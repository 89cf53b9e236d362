from decisis.core.access import Tier
from decisis.edge.resources.reviews import ReviewAccess
from decisis.edge.route import route
from decisis.features.reviews.models import ReviewView


@route("GET /v1/reviews/{review_id}", Tier.READ, mcp="get_review")
def handler(call: ReviewAccess) -> ReviewView:
    """Read a review, with the values and cards that caused it."""
    return call.review.view
