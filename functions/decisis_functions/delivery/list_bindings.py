from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.webhooks.bindings import BINDINGS, Binding, BindingView
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/delivery/bindings", Tier.CONFIGURE)
def handler(call: View, query: PageQuery) -> Page[BindingView]:
    """List the bindings, oldest first."""
    bindings = call.reader.query(Binding, BINDINGS, after=query.after)
    return page(bindings, query.limit, Binding.view, lambda binding: binding.id)
