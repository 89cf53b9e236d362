from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.bindings import load_binding
from decisis.store.pages import Deleted
from decisis.store.records import Remove


@route("DELETE /v1/delivery/bindings/{binding_id}", Tier.CONFIGURE)
def handler(call: Call, binding_id: str) -> Deleted:
    """Delete a binding. Its waiting deliveries are not sent."""
    call.scope.commit(Remove(load_binding(call.scope, binding_id)))
    return Deleted(id=binding_id)
