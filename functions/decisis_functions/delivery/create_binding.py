from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.bindings import BindingView, NewBinding, create_binding
from decisis.store.receipts import Once


@route("POST /v1/delivery/bindings", Tier.CONFIGURE, status=201)
def handler(call: Call, body: NewBinding, once: Once) -> BindingView:
    """Send events of one type, narrowed by `match`, to a destination."""
    return create_binding(call.scope, body, once).view()
