from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.http import FORM, HTML, Reply, Request
from decisis.edge.oauth import serve
from decisis.edge.route import Role, route
from decisis.features.oauth.consent import pass_on


@route("POST /oauth/authorize", Tier.PUBLIC, status=303, role=Role.WRITER, takes=FORM, gives=(HTML,))
def handler(request: Request) -> Reply[Shape]:
    """Take a person's `decision`, and send them back to the client with a code or a denial."""
    return serve(pass_on, request)
