"""What a caller may learn about itself."""

from decisis.core.access import Caller, Level, Role
from decisis.core.shapes import Shape
from decisis.features.access.people import Login, Workspace
from decisis.features.access.sessions import seats_of
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader


class Membership(Shape):
    id: str
    name: str
    role: Role | None


class Me(Shape):
    kind: str
    id: str
    label: str
    """A person's email address, or the name of a key or a client."""
    user_id: str | None
    workspace_id: str | None
    """The workspace of this request. None for the master key, and for a person who has not picked one."""
    role: Role | None
    scopes: list[str]
    grants: dict[str, list[Level]] | None
    app_id: str | None
    workspaces: list[Membership]


def introduce(caller: Caller) -> Me:
    return Me.model_validate(caller.model_dump() | {"workspaces": _memberships(caller)})


def _memberships(caller: Caller) -> list[Membership]:
    if caller.kind == "session":
        seats = seats_of(Login(issuer=backend().site().issuer, subject=caller.id))
        return [
            Membership(id=id, name=seat.workspace_name, role=seat.role) for id, seat in sorted(seats.items())
        ]
    if caller.workspace_id is None:
        return []
    workspace = Reader(caller.workspace_id).require(Workspace, keys.WORKSPACE, "workspace")
    return [Membership(id=workspace.id, name=workspace.name, role=caller.role)]
