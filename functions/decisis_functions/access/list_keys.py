from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.access.api_keys import ApiKey, all_keys, shown
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/account/keys", Tier.OWNER)
def handler(call: View, query: PageQuery) -> Page[ApiKey]:
    """List the workspace's keys, newest first, with those that expired or were revoked."""
    return page(all_keys(call.reader, query.after), query.limit, shown, lambda key: key.id)
