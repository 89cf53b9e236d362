from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, Role, route
from decisis.features.reviews.asking import NewReview, ask
from decisis.features.reviews.models import ReviewView
from decisis.features.reviews.showing import shown
from decisis.store.receipts import Once


@route(
    "POST /v1/apps/{app_id}/reviews", Tier.RUN, status=201, role=Role.RUNNER, memory=HEAVY, mcp="raise_review"
)
def handler(call: AppCall, body: NewReview, once: Once) -> ReviewView:
    """Ask a person a question or, with `subject_key`, to override that subject's decision."""
    return shown(call.reader, ask(call.scope, call.caller, call.app, body, once))
