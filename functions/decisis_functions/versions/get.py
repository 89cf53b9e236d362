from decisis.core.access import Tier
from decisis.edge.calls import PastAppView
from decisis.edge.route import route
from decisis.features.apps.versions import VersionDetail, load_version


@route("GET /v1/apps/{app_id}/versions/{version}", Tier.READ, mcp="get_version")
def handler(call: PastAppView, version: int) -> VersionDetail:
    """Read one version with its content."""
    found = load_version(call.reader, call.app, version)
    return VersionDetail.model_validate(
        found.model_dump() | {"content": call.reader.document(found.content_hash)}
    )
