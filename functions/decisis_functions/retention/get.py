from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.pruning.status import Retention, shown_retention


@route("GET /v1/apps/{app_id}/retention", Tier.READ)
def handler(call: PastAppView) -> Retention:
    """Read how long the app's runs are kept, and what the latest pruning did."""
    return shown_retention(call.reader, call.app.id)
