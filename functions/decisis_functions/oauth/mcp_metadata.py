from decisis.core.access import Tier
from decisis.edge.route import route
from decisis.features.oauth.metadata import ResourceMetadata, resource_metadata


@route("GET /.well-known/oauth-protected-resource/mcp", Tier.PUBLIC, any_origin=True)
def handler() -> ResourceMetadata:
    """Which server issues tokens for the MCP endpoint."""
    return resource_metadata("/mcp")
