from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.directory import openapi_text
from decisis.edge.http import JSON, Reply
from decisis.edge.route import route


@route("GET /v1/openapi.json", Tier.PUBLIC, gives=(JSON,))
def handler() -> Reply[Shape]:
    """This API as OpenAPI 3.1."""
    return Reply(text=openapi_text(), headers={"content-type": JSON})
