from decisis.core.access import Tier
from decisis.edge.route import route
from decisis.features.oauth.metadata import ServerMetadata, server_metadata


@route("GET /.well-known/oauth-authorization-server", Tier.PUBLIC, any_origin=True)
def handler() -> ServerMetadata:
    """The OAuth server's endpoints and abilities."""
    return server_metadata()
