from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.reviews.inbox import Reviews, ReviewsQuery, list_reviews


@route("GET /v1/apps/{app_id}/exceptions", Tier.READ)
def handler(call: PastAppView, query: ReviewsQuery) -> Reviews:
    """List the reviews that faults raised: failed runs, and tasks that failed or timed out."""
    return list_reviews(call.reader, query, app_id=call.app.id, origin="exception")
