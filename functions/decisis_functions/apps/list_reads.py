from decisis.core.access import Tier, may
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.apps.catalog import all_apps
from decisis.features.reads.readers import AppReads, active_reads


@route("GET /v1/reads", Tier.READ)
def handler(call: View) -> AppReads:
    """List the tables, data products, databases and apps that each app's active version reads."""
    return active_reads(app for app in all_apps(call.reader) if may(call.caller, Tier.READ, app.id))
