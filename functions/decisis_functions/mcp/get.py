from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.http import Reply
from decisis.edge.route import route


@route("GET /mcp", Tier.PUBLIC, status=405, any_origin=True)
def handler() -> Reply[Shape]:
    """Always 405, which tells an MCP client that this server opens no event stream."""
    return Reply(status=405, headers={"allow": "POST"})
