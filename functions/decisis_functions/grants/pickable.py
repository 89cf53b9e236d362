from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.reads.lookup import Resource, all_resources
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/apps/pickable-resources", Tier.OWNER)
def handler(call: View, query: PageQuery) -> Page[Resource]:
    """List the sources that an app can be granted."""
    resources = sorted(all_resources(call.reader), key=lambda resource: resource.id)
    rest = (resource for resource in resources if resource.id > query.after)
    return page(rest, query.limit, lambda resource: resource, lambda resource: resource.id)
