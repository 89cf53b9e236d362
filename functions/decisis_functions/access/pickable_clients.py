from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.access.api_keys import ApiKey, all_keys, shown
from decisis.features.access.client_grants import is_grantable
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/apps/pickable-clients", Tier.OWNER)
def handler(call: View, query: PageQuery) -> Page[ApiKey]:
    """List the keys that can be given a grant."""
    keys = filter(is_grantable, all_keys(call.reader, query.after))
    return page(keys, query.limit, shown, lambda key: key.id)
