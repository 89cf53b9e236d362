from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.calls import View
from decisis.edge.http import JSON, Reply
from decisis.edge.mcp.protocol import answer
from decisis.edge.route import HEAVY, Role, route


@route(
    "POST /mcp",
    Tier.ANY,
    status=(200, 202, 400),
    role=Role.RUNNER,
    memory=HEAVY,
    takes=JSON,
    gives=(JSON,),
    any_origin=True,
    duckdb=True,
)
def handler(call: View) -> Reply[Shape]:
    """MCP over stateless Streamable HTTP. Each tool call is judged as its route would be."""
    return answer(call)
