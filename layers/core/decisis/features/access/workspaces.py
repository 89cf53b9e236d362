"""A new workspace: its first key, and an invitation for its first owner."""

from dataclasses import dataclass

from decisis import clock
from decisis.core.shapes import StrictInput
from decisis.features.access.credentials import issue
from decisis.features.access.invitation_links import new_link
from decisis.features.access.members import invitation
from decisis.features.access.people import Email, Name, Workspace
from decisis.store.records import Change
from decisis.store.scope import Scope


class NewWorkspace(StrictInput):
    name: Name
    owner_email: Email


@dataclass(frozen=True)
class Founded:
    workspace: Workspace
    api_key: str
    invitation_url: str


def found(wanted: NewWorkspace, *also: Change | None) -> Founded:
    """Commit the workspace, and `also` with it."""
    workspace = Workspace(id=clock.new_id(), name=wanted.name, created_at=clock.now())
    scope = Scope(workspace.id)
    first = issue("key", "First key", workspace_id=workspace.id, scopes=["read", "write"])
    owner, invitations = invitation(scope, wanted.owner_email, "owner")
    url = new_link(workspace.id, owner)
    scope.commit(workspace, first.credential, owner, invitations, *also)
    return Founded(workspace, first.token, url)
