from decisis.core.access import Tier
from decisis.edge.resources.reviews import ReviewCall
from decisis.edge.route import HEAVY, Role, route
from decisis.features.reviews.models import ReviewView
from decisis.features.reviews.resolution import Answer, resolve
from decisis.features.reviews.showing import shown


@route(
    "POST /v1/reviews/{review_id}/resolve", Tier.OPERATE, role=Role.RUNNER, memory=HEAVY, mcp="resolve_review"
)
def handler(call: ReviewCall, body: Answer) -> ReviewView:
    """Answer a review with `values` that fit its `input_contract`. The first answer wins."""
    resolve(call.scope, call.caller, call.review, body)
    return shown(call.reader, call.review)
