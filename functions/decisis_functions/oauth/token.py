from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.http import FORM, JSON, Reply, Request
from decisis.edge.oauth import serve
from decisis.edge.route import Role, route
from decisis.features.oauth.server import Server


@route("POST /oauth/token", Tier.PUBLIC, role=Role.WRITER, takes=FORM, gives=(JSON,), any_origin=True)
def handler(request: Request) -> Reply[Shape]:
    """Exchange a code, a refresh token or a client's credentials for an access token."""
    return serve(Server().create_token_response, request)
