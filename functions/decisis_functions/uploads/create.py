from decisis import clock
from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.calls import Call
from decisis.edge.route import route
from decisis.ports.transfers import URL_SECONDS
from decisis.store.backend import backend


class Upload(Shape):
    upload_id: str
    url: str
    expires_at: str


@route("POST /v1/uploads", Tier.RUN, status=201)
def handler(call: Call) -> Upload:
    """Get a URL to PUT a file of up to 200 MB to. Then name it by its `upload_id`."""
    upload_id = clock.new_id()
    url = backend().transfers.upload_url(call.scope.workspace_id, upload_id)
    return Upload(upload_id=upload_id, url=url, expires_at=clock.later(URL_SECONDS))
