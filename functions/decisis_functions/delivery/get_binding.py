from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.bindings import BindingView, load_binding


@route("GET /v1/delivery/bindings/{binding_id}", Tier.CONFIGURE)
def handler(call: View, binding_id: str) -> BindingView:
    """Read a binding."""
    return load_binding(call.reader, binding_id).view()
