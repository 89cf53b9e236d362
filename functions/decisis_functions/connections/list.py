from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.datasets.connections import Connection, ConnectionView
from decisis.features.datasets.models import all_sources
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/connections", Tier.OWNER)
def handler(call: View, query: PageQuery) -> Page[ConnectionView]:
    """List the connected databases, without their passwords."""
    connections = all_sources(call.reader, Connection, "database", query.after)
    return page(
        connections, query.limit, lambda connection: connection.view, lambda connection: connection.id
    )
