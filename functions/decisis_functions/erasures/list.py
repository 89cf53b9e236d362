from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.erasure.models import ErasureView, list_erasures
from decisis.store.pages import Page, PageQuery


@route("GET /v1/erasures", Tier.OWNER)
def handler(call: View, query: PageQuery) -> Page[ErasureView]:
    """List the workspace's erasures, newest first."""
    return list_erasures(call.reader, query)
