from typing import Any

from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.apps.versions import SavedVersion
from decisis.features.lifecycle.drafts import save_draft


class Draft(StrictInput):
    content: dict[str, Any]


@route("PATCH /v1/apps/{app_id}", Tier.CONFIGURE, mcp="save_draft")
def handler(call: AppCall, body: Draft) -> SavedVersion:
    """Replace the app's draft. `If-Match` with the draft's hash guards against a lost edit."""
    call.app.require_editable()
    return save_draft(call.scope, call.caller, call.app, body.content, call.request.headers.get("if-match"))
