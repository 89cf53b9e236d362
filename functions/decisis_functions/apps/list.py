from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.calls import View
from decisis.edge.http import Reply
from decisis.edge.route import route
from decisis.features.apps.catalog import Catalog, etag_matches
from decisis.features.apps.entry import CatalogEntry, entry
from decisis.features.apps.models import App
from decisis.store import keys


class Apps(Shape):
    apps: list[CatalogEntry]
    etag: str


@route("GET /v1/apps", Tier.CATALOG, status=(200, 304), mcp="list_apps")
def handler(call: View) -> Reply[Apps]:
    """List the apps that the caller may see. With a matching `If-None-Match` the answer is 304."""
    catalog = Catalog.of(call.reader)
    visible = catalog.visible(call.caller)
    etag = catalog.etag(visible)
    if etag_matches(call.request.headers.get("if-none-match", ""), etag):
        return Reply(status=304, headers={"etag": etag})
    apps = [entry(app) for app in call.reader.get_many(App, map(keys.app, visible)) if not app.deleted_at]
    return Reply(Apps(apps=apps, etag=etag), headers={"etag": etag})
