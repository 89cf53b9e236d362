from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.route import route
from decisis.store.backend import backend


class SignInSettings(Shape):
    discovery_url: str
    client_id: str
    redirect_uri: str


@route("GET /v1/sign-in", Tier.PUBLIC)
def handler() -> SignInSettings:
    """What a browser needs to get a session from this installation's OpenID issuer, with a code and PKCE."""
    here = backend().site()
    return SignInSettings(
        discovery_url=here.discovery_url, client_id=here.client_id, redirect_uri=f"{here.url}/"
    )
