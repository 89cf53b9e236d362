"""Find deliveries, and send one again."""

from decisis.core.refusals import Conflict
from decisis.features.apps.catalog import find_app
from decisis.features.webhooks.deliveries import Delivery, DeliveryView, ReplayedDelivery, Status
from decisis.features.webhooks.kinds import subscriber_of
from decisis.store.keys import Span
from decisis.store.pages import Page, PageQuery, page
from decisis.store.reader import Reader
from decisis.store.scope import Scope


def delivery_page(
    reader: Reader, span: Span, query: PageQuery, status: Status | None = None
) -> Page[DeliveryView]:
    rows = reader.listed(Delivery, span, {"status": status}, after=query.after)
    return page(rows, query.limit, Delivery.view, Delivery.listed_as)


def replay(scope: Scope, delivery: Delivery) -> ReplayedDelivery:
    if (subscriber := subscriber_of(scope, delivery)) is None:
        raise Conflict("subscriber_deleted", f"Its {delivery.subscriber_type} was deleted.")
    if (app := find_app(scope, delivery.act_of, deleted_too=True)) and app.deleted_at:
        raise Conflict("app_deleted", "This is an act of an app that was deleted.")
    if cause := subscriber.refusal_of(delivery):
        raise Conflict("subscriber_paused", f"{cause} Nothing can be sent to it until it is active again.")
    scope.commit(delivery.replayed())
    return ReplayedDelivery()
