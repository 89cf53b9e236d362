from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.standing.subjects import StandingView, all_standings
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/apps/{app_id}/subjects", Tier.READ, mcp="list_subjects")
def handler(call: PastAppView, query: PageQuery) -> Page[StandingView]:
    """List the app's standing decisions, in the order of their keys."""
    standings = all_standings(call.reader, call.app.id, query.after, page_size=query.limit + 2)
    return page(standings, query.limit, lambda standing: standing.view, lambda standing: standing.subject_key)
