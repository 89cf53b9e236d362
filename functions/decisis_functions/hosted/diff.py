from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.apps.versions import VersionNumber
from decisis.features.hosted.models import hosting_of
from decisis.features.hosted.proposal import InstallDiff, InstallPlan
from decisis.store.pages import Query


class DiffQuery(Query):
    version: VersionNumber | None = None


@route("GET /v1/apps/{app_id}/install/diff", Tier.READ)
def handler(call: AppView, query: DiffQuery) -> InstallDiff:
    """Show what a version and the bindings ask beyond what is approved."""
    hosting = hosting_of(call.reader, call.app)
    return InstallPlan.of(call.reader, call.app, hosting, query.version).diff(call.app)
