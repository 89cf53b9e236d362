from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.http import FORM, JSON, Reply, Request
from decisis.edge.oauth import serve
from decisis.edge.route import Role, route
from decisis.features.oauth.server import Server


@route("POST /oauth/revoke", Tier.PUBLIC, role=Role.WRITER, takes=FORM, gives=(JSON,), any_origin=True)
def handler(request: Request) -> Reply[Shape]:
    """Revoke an access token, or a refresh token with all tokens of its authorization (RFC 7009)."""
    return serve(lambda message: Server().create_endpoint_response("revocation", message), request)
