from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.apps.models import ResourceGrant
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/apps/{app_id}/grants", Tier.OWNER)
def handler(call: AppView, query: PageQuery) -> Page[ResourceGrant]:
    """List the sources that the app may read whoever edits it."""
    grants = (held for held in sorted(call.app.grants, key=lambda held: held.id) if held.id > query.after)
    return page(grants, query.limit, lambda held: held, lambda held: held.id)
