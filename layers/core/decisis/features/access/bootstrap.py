"""The first workspace and the master key, made by whoever can write to the table."""

from dataclasses import dataclass

from decisis.core.shapes import validate
from decisis.features.access.credentials import Credential, issue
from decisis.features.access.workspaces import NewWorkspace, found
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record, Remove
from decisis.store.scope import until_uncontended
from decisis.store.upgrade import Upgrade


class Installation(Record):
    master_hash: str = ""

    def key(self) -> keys.Key:
        return keys.INSTALLATION


@dataclass(frozen=True)
class Bootstrapped:
    workspace_id: str
    api_key: str
    master_key: str
    invitation_url: str


def is_bootstrapped() -> bool:
    return Reader().get(Installation, keys.INSTALLATION) is not None


def bootstrap(name: str, owner_email: str) -> Bootstrapped:
    """There is one master key at a time: a second call makes another workspace and ends the first key."""
    wanted = validate(NewWorkspace, {"name": name, "owner_email": owner_email})
    return until_uncontended(lambda: _attempt(wanted))


def _attempt(wanted: NewWorkspace) -> Bootstrapped:
    reader = Reader()
    installation = reader.get(Installation, keys.INSTALLATION) or Installation()
    earlier = reader.get(Credential, keys.credential(installation.master_hash))
    master = issue("master", "Master key")
    installation.master_hash = master.credential.token_hash
    is_empty = not (installation.revision or reader.get(Upgrade, keys.UPGRADE))
    also = Remove(earlier) if earlier else None, Upgrade(done=True) if is_empty else None
    founded = found(wanted, installation, master.credential, *also)
    return Bootstrapped(founded.workspace.id, founded.api_key, master.token, founded.invitation_url)
