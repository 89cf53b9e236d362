from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.apps.catalog import resolve_app_id
from decisis.features.reviews.inbox import Reviews, ReviewsQuery, list_reviews


class InboxQuery(ReviewsQuery):
    app_id: str | None = None


@route("GET /v1/reviews", Tier.READ, mcp="list_reviews")
def handler(call: View, query: InboxQuery) -> Reviews:
    """The workspace's inbox, newest first."""
    app_id = query.app_id and (resolve_app_id(call.reader, query.app_id) or "none")
    return list_reviews(call.reader, query, app_id=app_id)
