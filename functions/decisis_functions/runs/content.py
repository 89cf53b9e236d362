from typing import Any

from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import route


class RunContent(Shape):
    version: int
    content_hash: str
    published_by: str | None
    content: dict[str, Any]


@route("GET /v1/runs/{run_id}/content", Tier.READ)
def handler(call: RunAccess) -> RunContent:
    """Read the content that decided a run, even if it was a draft that has changed since."""
    pinned = call.run.pinned
    return RunContent.model_validate(
        pinned.model_dump() | {"content": call.reader.document(pinned.content_hash)}
    )
