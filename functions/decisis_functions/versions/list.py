from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.apps.models import Version
from decisis.features.apps.versions import VersionView
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page


@route("GET /v1/apps/{app_id}/versions", Tier.READ, mcp="list_versions")
def handler(call: PastAppView, query: PageQuery) -> Page[VersionView]:
    """List the app's versions, newest first."""
    versions = call.reader.query(Version, keys.versions(call.app.id), after=query.after, descending=True)
    return page(versions, query.limit, VersionView.of, lambda version: keys.number_name(version.version))
