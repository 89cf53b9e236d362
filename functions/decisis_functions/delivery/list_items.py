from itertools import islice

from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.bindings import load_binding
from decisis.features.webhooks.deliveries import ITEMS, Delivery, DeliveryView, Status
from decisis.store import keys
from decisis.store.pages import Limit, Offset, Query


class ItemsQuery(Query):
    binding_id: str | None = None
    status: Status | None = None
    limit: Limit = 50
    offset: Offset = 0


class Items(Shape):
    items: list[DeliveryView]
    total: int


@route("GET /v1/delivery/items", Tier.CONFIGURE)
def handler(call: View, query: ItemsQuery) -> Items:
    """List the bindings' deliveries with their attempts, newest first."""
    span = keys.delivery_items(load_binding(call.reader, query.binding_id).id) if query.binding_id else ITEMS
    where = {"status": query.status}
    listings = islice(call.reader.listings(span, where), query.offset, query.offset + query.limit)
    items = [delivery.view() for delivery in call.reader.follow(Delivery, listings)]
    return Items(items=items, total=call.reader.count(span, where))
