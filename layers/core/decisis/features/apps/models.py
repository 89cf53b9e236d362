"""An app and its versions, as they are stored."""

from typing import Any, Literal

from pydantic import Field

from decisis.core.access import Actor
from decisis.core.refusals import Conflict
from decisis.core.shapes import Shape
from decisis.features.apps.rights import Rights
from decisis.features.apps.summary import ContentSummary
from decisis.store import keys
from decisis.store.records import Record

VersionStatus = Literal["draft", "fetched", "published", "superseded"]
InstallStatus = Literal["pending_approval", "active", "suspended"]


class VersionRef(Shape):
    """All that a run needs to know of its version."""

    id: str
    version: int
    content_hash: str
    semantics: int
    published_by: str | None = None
    granted_reads: list[str] = Field(default_factory=list)
    """Reads that rest on the app's grants and not on their author's rights. A run checks them again."""


class Rollback(Shape):
    """A time when a version was made active again."""

    at: str
    by: str


class Version(Record, VersionRef):
    app_id: str
    status: VersionStatus
    created_at: str
    published_at: str | None = None
    override_reason: str | None = None
    overridden_findings: list[dict[str, Any]] = Field(default_factory=list)
    rollbacks: list[Rollback] = Field(default_factory=list)
    edited_by: str | None = None
    """The id of the person or the key that last changed the draft."""

    def key(self) -> keys.Key:
        return keys.version(self.app_id, self.version)

    @property
    def ref(self) -> VersionRef:
        return VersionRef.model_validate(self.model_dump())


class ResourceGrant(Shape):
    id: str
    kind: str
    ref: str
    """The source's id."""
    name: str
    created_at: str


class Install(Shape):
    """What every feature must know of a hosted app's install."""

    status: InstallStatus = "pending_approval"
    suspended_reason: str | None = None
    approved: Rights = Field(default_factory=Rights)
    approved_by: str | None = None
    approved_at: str | None = None
    bindings: dict[str, str] = Field(default_factory=dict)
    """The id of the source that fills each slot, as approved."""


class App(Record):
    id: str
    slug: str
    display_name: str
    description: str | None = None
    display_icon: str | None = None
    enabled: bool = False
    nav_pinned_at: str | None = None
    trigger_floor_at: str | None = None
    created_at: str
    updated_at: str
    deleted_at: str | None = None
    deleted_by: Actor | None = None
    active: VersionRef | None = None
    draft: VersionRef | None = None
    last_version: int = 0
    summary: ContentSummary = Field(alias="face")
    """What the catalog shows of the active content or, before the first publish, of the draft."""
    grants: list[ResourceGrant] = Field(default_factory=list)
    manifest_url: str | None = None
    """Set for a hosted app, and only for one."""
    install: Install | None = None
    subjects_indexed: bool = False
    """Whether all its standing decisions have search terms, which those of format 1 lack."""

    def key(self) -> keys.Key:
        return keys.app(self.id)

    def bound(self, ref: str) -> str:
        """The source that a read's `ref` stands for. A hosted app's is a slot, and never a source's name."""
        if self.manifest_url is None:
            return ref
        return self.install.bindings.get(ref, "") if self.install else ""

    def holds_grant(self, kind: str, source_id: str) -> bool:
        return any((grant.kind, grant.ref) == (kind, source_id) for grant in self.grants)

    def require_editable(self) -> None:
        if self.manifest_url:
            raise Conflict(
                "hosted_manifest_read_only", "A hosted app changes through its manifest URL alone."
            )

    def require_approved_install(self) -> None:
        if self.manifest_url and (self.install is None or self.install.status == "pending_approval"):
            raise Conflict(
                "install_pending_approval", "A workspace owner has not yet approved this app's install."
            )

    def require_installed(self) -> None:
        """A hosted app serves only while its install is approved and not suspended."""
        self.require_approved_install()
        if self.install and self.install.status == "suspended":
            raise Conflict("install_not_ready", "This app's install is suspended.")

    def require_live(self) -> VersionRef:
        self.require_installed()
        if not self.enabled or self.active is None:
            raise Conflict("app_disabled", "This app is disabled. Publish and enable it, or make a dry run.")
        return self.active

    @property
    def live(self) -> bool:
        return self.enabled and (self.install is None or self.install.status == "active")
