from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.http import JSON, Reply, Request
from decisis.edge.oauth import reply
from decisis.edge.route import Role, route
from decisis.features.oauth.clients import register


@route(
    "POST /oauth/register",
    Tier.PUBLIC,
    status=201,
    role=Role.WRITER,
    takes=JSON,
    gives=(JSON,),
    any_origin=True,
)
def handler(request: Request) -> Reply[Shape]:
    """Register a client that acts for people (RFC 7591)."""
    return reply(register(request.body), request)
