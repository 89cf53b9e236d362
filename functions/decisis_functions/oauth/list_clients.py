from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.oauth.clients import MachineClient, machine_clients, shown
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/account/oauth-clients", Tier.OWNER)
def handler(call: View, query: PageQuery) -> Page[MachineClient]:
    """List the clients that use client credentials, newest first."""
    return page(machine_clients(call.reader, query.after), query.limit, shown, lambda client: client.id)
