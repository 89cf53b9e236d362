from typing import Literal

from pydantic import Field

from decisis.core.access import Tier
from decisis.core.shapes import StrictInput
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.access.people import Name
from decisis.features.oauth.clients import MachineClient, add_machine_client, shown


class NewMachineClient(StrictInput):
    name: Name
    scopes: list[Literal["apps:read", "apps:operate", "read", "write"]] = Field(min_length=1)


class CreatedMachineClient(MachineClient):
    client_secret: str


@route("POST /v1/account/oauth-clients", Tier.OWNER, status=201)
def handler(call: Call, body: NewMachineClient) -> CreatedMachineClient:
    """Register a client for the client-credentials grant. Its secret is shown only here."""
    client, secret = add_machine_client(call.scope, body.name, body.scopes)
    return CreatedMachineClient(**shown(client).model_dump(), client_secret=secret)
