from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.http import HTML, Reply, Request
from decisis.edge.oauth import serve
from decisis.edge.route import Role, route
from decisis.features.oauth.consent import ask


@route("GET /oauth/authorize", Tier.PUBLIC, status=(200, 303), role=Role.WRITER, gives=(HTML,))
def handler(request: Request) -> Reply[Shape]:
    """Send a person to sign in or, with a session as the bearer token, show the consent page."""
    return serve(ask, request)
