"""What an approval would put in force: one version, and a source for each of its slots."""

from dataclasses import dataclass

from decisis.core.content.models import Content, parse_content
from decisis.core.shapes import Shape
from decisis.features.apps.models import App, Install, Version
from decisis.features.apps.rights import Rights
from decisis.features.apps.versions import load_version
from decisis.features.hosted.models import Binding, Hosting
from decisis.features.reads.lookup import find_resource
from decisis.store.reader import Reader


class InstallDiff(Shape):
    version: int
    content_hash: str
    bindings: dict[str, str]
    needs_approval: bool
    added: Rights
    removed: Rights
    rebound: list[str]
    """Slots whose source the app may not read yet."""
    unbound: list[str]


@dataclass(frozen=True)
class InstallPlan:
    version: Version
    content: Content
    bindings: dict[str, Binding]
    """Only those that fit the version's slots and whose source still exists."""

    @classmethod
    def of(cls, reader: Reader, app: App, hosting: Hosting, number: int | None = None) -> "InstallPlan":
        """Without a number: the newest version while it waits, else the active one."""
        version = load_version(reader, app, number or hosting.newest_version)
        if number is None and version.status == "superseded" and app.active:
            version = load_version(reader, app, app.active.version)
        content = parse_content(reader.document(version.content_hash))
        bindings = {
            each.slot: binding
            for each in content.requires
            if (binding := hosting.proposed.get(each.slot))
            and binding.kind == each.kind
            and find_resource(reader, each.kind, binding.id)
        }
        return cls(version, content, bindings)

    @property
    def source_ids(self) -> dict[str, str]:
        return {slot: binding.id for slot, binding in self.bindings.items()}

    @property
    def unbound(self) -> list[str]:
        return [each.slot for each in self.content.requires if each.slot not in self.bindings]

    def diff(self, app: App) -> InstallDiff:
        install, asked = app.install or Install(), Rights.asked_by(self.content)
        added = asked.beyond(install.approved)
        rebound = [
            slot
            for slot, binding in self.bindings.items()
            if app.bound(slot) != binding.id or not app.holds_grant(binding.kind, binding.id)
        ]
        return InstallDiff(
            version=self.version.version,
            content_hash=self.version.content_hash,
            bindings=self.source_ids,
            needs_approval=install.status == "pending_approval" or bool(added.by_kind() or rebound),
            added=added,
            removed=install.approved.beyond(asked),
            rebound=rebound,
            unbound=self.unbound,
        )
