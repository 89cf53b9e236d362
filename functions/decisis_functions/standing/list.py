from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.standing.subjects import Standing, StandingView, all_standings
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page


class SubjectsQuery(PageQuery):
    subject_key: str | None = None


@route("GET /v1/apps/{app_id}/subjects", Tier.READ, mcp="list_subjects")
def handler(call: PastAppView, query: SubjectsQuery) -> Page[StandingView]:
    """List the app's standing decisions, in the order of their keys, or the one of `subject_key`."""
    standings = (
        call.reader.get_many(Standing, [keys.standing(call.app.id, query.subject_key)])
        if query.subject_key
        else all_standings(call.reader, call.app.id, query.after, page_size=query.limit + 2)
    )
    return page(standings, query.limit, lambda standing: standing.view, lambda standing: standing.subject_key)
