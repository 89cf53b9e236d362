from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.destinations import DESTINATIONS, Destination, DestinationView
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/delivery/destinations", Tier.CONFIGURE)
def handler(call: View, query: PageQuery) -> Page[DestinationView]:
    """List the destinations, oldest first."""
    destinations = call.reader.query(Destination, DESTINATIONS, after=query.after)
    return page(destinations, query.limit, Destination.view, lambda destination: destination.id)
