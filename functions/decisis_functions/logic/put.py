from typing import Any

from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import AppCall
from decisis.edge.route import route
from decisis.features.lifecycle.drafts import save_draft, working_document
from decisis.features.lifecycle.logic_view import BothLogics, as_given, both_logics


class NewLogic(StrictInput):
    logic: dict[str, Any]


@route("PUT /v1/apps/{app_id}/logic", Tier.CONFIGURE, mcp="save_logic")
def handler(call: AppCall, body: NewLogic) -> BothLogics:
    """Replace the draft's logic. With no draft, one is made from the active version."""
    call.app.require_editable()
    document = working_document(call.reader, call.app)
    document["logic"] = as_given(body.logic, document.get("logic", {}))
    save_draft(call.scope, call.caller, call.app, document, call.request.headers.get("if-match"))
    return both_logics(call.reader, call.app)
