from decisis.core.access import Tier
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.features.datasets.connections import ConnectionView, NewConnection, create_connection


@route("POST /v1/connections", Tier.OWNER, status=201)
def handler(call: Call, body: NewConnection) -> ConnectionView:
    """Connect a PostgreSQL database. An app reads it only with a grant."""
    return create_connection(call.scope, body).view
