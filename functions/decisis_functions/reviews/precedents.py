from typing import Annotated

from pydantic import Field

from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.reviews.models import Review
from decisis.features.reviews.precedents import Precedent, nearest, newest
from decisis.store import keys
from decisis.store.pages import Limit, Query


class PrecedentsQuery(Query):
    similar_to: Annotated[str, Field(max_length=2000)] | None = None
    limit: Limit = 20


class Precedents(Shape):
    precedents: list[Precedent]


@route("GET /v1/apps/{app_id}/precedents", Tier.READ, mcp="find_precedents")
def handler(call: AppView, query: PrecedentsQuery) -> Precedents:
    """List resolved reviews: nearest to `similar_to`, a review's id or any text, else newest first."""
    if query.similar_to is None:
        return Precedents(precedents=newest(call.reader, call.app.id, query.limit))
    review = call.reader.get(Review, keys.review(query.similar_to))
    to = review if review and review.app_id == call.app.id else query.similar_to
    return Precedents(precedents=nearest(call.reader, call.app.id, to, query.limit))
