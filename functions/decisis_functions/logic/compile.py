from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import Role, route
from decisis.features.assistance.compiling import Compilation, CompileRequest, compile_cards


@route("POST /v1/apps/{app_id}/logic/compile", Tier.CONFIGURE, role=Role.RUNNER, mcp="compile_cards")
def handler(call: AppCall, body: CompileRequest) -> Compilation:
    """Have the model write `require` for pending cards. Only what compiles is saved, to the draft."""
    return compile_cards(call.scope, call.caller, call.app, body)
