from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.apps.versions import VersionNumber
from decisis.features.hosted.fit import CheckedDiff, misfits
from decisis.features.hosted.models import hosting_of
from decisis.features.hosted.proposal import InstallPlan
from decisis.store.pages import Query


class DiffQuery(Query):
    version: VersionNumber | None = None


@route("GET /v1/apps/{app_id}/install/diff", Tier.READ, memory=HEAVY)
def handler(call: AppView, query: DiffQuery) -> CheckedDiff:
    """Show what a version and the bindings ask beyond what is approved, and where a table does not fit."""
    hosting = hosting_of(call.reader, call.app)
    plan = InstallPlan.of(call.reader, call.app, hosting, query.version)
    return CheckedDiff(**dict(plan.diff(call.app)), misfits=list(misfits(call.reader, plan)))
