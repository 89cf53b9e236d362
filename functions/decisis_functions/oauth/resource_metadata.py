from decisis.core.access import Tier
from decisis.edge.route import route
from decisis.features.oauth.metadata import ResourceMetadata, resource_metadata


@route("GET /.well-known/oauth-protected-resource", Tier.PUBLIC, any_origin=True)
def handler() -> ResourceMetadata:
    """Which server issues tokens for this API."""
    return resource_metadata()
