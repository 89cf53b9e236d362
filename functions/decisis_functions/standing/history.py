from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.standing.subjects import Past, Standing, StandingView
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/apps/{app_id}/subjects/{subject_key}/history", Tier.READ, mcp="get_subject_history")
def handler(call: PastAppView, subject_key: str, query: PageQuery) -> Page[StandingView]:
    """List every standing decision that a subject has had, newest first. Percent-encode its key."""
    call.reader.require(Standing, keys.standing(call.app.id, subject_key), "subject")
    steps = call.reader.query(
        Past, keys.history(call.app.id, subject_key), after=query.after, descending=True
    )
    return page(steps, query.limit, lambda step: step.standing, lambda step: step.id)
