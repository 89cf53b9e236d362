from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.access.client_grants import AppClient, clients_of, shown
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/apps/{app_id}/clients", Tier.OWNER)
def handler(call: AppView, query: PageQuery) -> Page[AppClient]:
    """List the grants that let keys call this app."""
    after = query.after
    clients = (shown(key, grant) for key, grant in clients_of(call.reader, call.app.id) if grant.id > after)
    return page(clients, query.limit, lambda client: client, lambda client: client.id)
