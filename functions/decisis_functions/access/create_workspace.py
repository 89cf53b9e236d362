from decisis.core.access import Tier
from decisis.core.shapes import Shape
from decisis.edge.route import Role, route
from decisis.features.access.workspaces import NewWorkspace, found


class CreatedWorkspace(Shape):
    id: str
    name: str
    api_key: str
    invitation_url: str


@route("POST /v1/workspaces", Tier.MASTER, status=201, role=Role.WRITER)
def handler(body: NewWorkspace) -> CreatedWorkspace:
    """Create a workspace and invite its owner. Its first key and the owner's link are shown only here."""
    founded = found(body)
    return CreatedWorkspace(
        id=founded.workspace.id,
        name=founded.workspace.name,
        api_key=founded.api_key,
        invitation_url=founded.invitation_url,
    )
