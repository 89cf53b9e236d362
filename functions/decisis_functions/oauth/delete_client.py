from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.oauth.clients import remove_machine_client
from decisis.store.pages import Deleted


@route("DELETE /v1/account/oauth-clients/{client_id}", Tier.OWNER)
def handler(call: Call, client_id: str) -> Deleted:
    """Remove a client. Its tokens stop working at once."""
    remove_machine_client(call.scope, client_id)
    return Deleted(id=client_id)
