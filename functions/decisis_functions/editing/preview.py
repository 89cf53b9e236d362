from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.editing.preview import Preview, PreviewRequest, preview


@route("POST /v1/apps/{app_id}/preview", Tier.CONFIGURE, memory=HEAVY)
def handler(call: AppView, body: PreviewRequest) -> Preview:
    """Decide a sample with content that is not saved, and count who passes each card. Nothing is stored."""
    return preview(call.reader, call.caller, call.app, body)
