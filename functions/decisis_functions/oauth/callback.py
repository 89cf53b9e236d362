from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.http import HTML, Reply, Request
from decisis.edge.oauth import serve
from decisis.edge.route import Role, route
from decisis.features.oauth.consent import ask_after_sign_in


@route("GET /oauth/callback", Tier.PUBLIC, role=Role.WRITER, gives=(HTML,))
def handler(request: Request) -> Reply[Shape]:
    """Where the issuer returns a person who has signed in. Shows the consent page."""
    return serve(ask_after_sign_in, request)
