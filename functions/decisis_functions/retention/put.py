from decisis.core.access import Tier
from decisis.edge.calls import Call, PastAppView
from decisis.edge.route import route
from decisis.features.pruning.expiry import set_retention
from decisis.features.pruning.retention import RetentionTerms
from decisis.features.pruning.status import Retention, shown_retention


class PastAppCall(PastAppView, Call):
    pass


@route("PUT /v1/apps/{app_id}/retention", Tier.OWNER)
def handler(call: PastAppCall, body: RetentionTerms) -> Retention:
    """Set how long the app's runs are kept. Expired runs are pruned at once, which cannot be undone."""
    set_retention(call.scope, call.app.id, body)
    return shown_retention(call.reader, call.app.id)
