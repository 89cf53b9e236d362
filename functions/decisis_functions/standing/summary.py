from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.standing.tallies import SubjectsSummary, summary


@route("GET /v1/apps/{app_id}/subjects/summary", Tier.READ)
def handler(call: PastAppView) -> SubjectsSummary:
    """Count the app's standing decisions."""
    return summary(call.reader, call.app.id)
