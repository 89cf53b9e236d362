from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.webhooks.bindings import BindingEdit, BindingView, edit_binding, load_binding


@route("PUT /v1/delivery/bindings/{binding_id}", Tier.CONFIGURE)
def handler(call: Call, binding_id: str, body: BindingEdit) -> BindingView:
    """Change a binding. What the body leaves out stays as it is."""
    binding = load_binding(call.scope, binding_id)
    edit_binding(call.scope, binding, body)
    return binding.view()
