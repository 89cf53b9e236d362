from decisis.core.access import Tier
from decisis.core.refusals import NotFound
from decisis.core.shapes import Shape
from decisis.edge.http import Reply
from decisis.edge.route import route


@route("GET /v1/replays/{replay_id}", Tier.READ)
def handler(replay_id: str) -> Reply[Shape]:
    """Always 404: a replay is answered at once and never stored."""
    raise NotFound("Replays are not stored. Replay again with POST /v1/apps/{id}/replays.")
