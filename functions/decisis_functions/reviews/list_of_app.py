from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.reviews.inbox import Reviews, ReviewsQuery, list_reviews


@route("GET /v1/apps/{app_id}/reviews", Tier.READ)
def handler(call: PastAppView, query: ReviewsQuery) -> Reviews:
    """List one app's reviews, newest first."""
    return list_reviews(call.reader, query, app_id=call.app.id)
