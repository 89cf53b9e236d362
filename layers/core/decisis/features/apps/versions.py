"""Finding a version and its content."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from decisis.core.compiler.table_checks.models import TableFinding
from decisis.core.content.models import parse_content
from decisis.core.refusals import Conflict, NotFound
from decisis.core.shapes import Shape
from decisis.features.apps.models import App, Rollback, Version, VersionRef, VersionStatus
from decisis.features.apps.rights import Rights
from decisis.store import keys
from decisis.store.reader import Reader

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic

VersionNumber = Annotated[int, Field(ge=1, lt=10**9)]


class VersionView(Shape):
    id: str
    version: int
    status: VersionStatus
    content_hash: str
    created_at: str
    published_at: str | None
    published_by: str | None
    override_reason: str | None
    overridden_findings: list[dict[str, Any]]
    """What the gate found, where an owner published in spite of it."""
    rollbacks: list[Rollback]
    semantics: int

    @classmethod
    def of(cls, version: Version) -> "VersionView":
        return cls.model_validate(version.model_dump())


class VersionDetail(VersionView):
    content: dict[str, Any]


class SavedVersion(VersionView):
    warnings: list[str]
    table_findings: list[TableFinding] = Field(default_factory=list, exclude_if=lambda found: not found)
    draft_version: int | None = None
    """After a rollback, the draft that still serves dry runs and diffs."""

    @classmethod
    def warning(cls, version: Version, warnings: list[str]) -> "SavedVersion":
        return cls.model_validate(version.model_dump() | {"warnings": warnings})


def load_version(reader: Reader, app: App, number: int) -> Version:
    return reader.require(Version, keys.version(app.id, number), "version")


def require_version(reader: Reader, app: App, number: int) -> Version:
    """A version to run or to activate. A hosted app's must ask for nothing beyond what is approved now."""
    version = load_version(reader, app, number)
    app.require_installed()
    if app.install:
        asked = Rights.asked_by(parse_content(reader.document(version.content_hash)))
        _require_nothing(asked.beyond(app.install.approved), number)
    return version


def _require_nothing(added: Rights, number: int) -> None:
    if slots := [each.slot for each in added.requires]:
        message = f"Version {number} has slots with no approved source: {', '.join(slots)}."
        raise Conflict("slot_unbound", message, slots=slots)
    if kinds := added.by_kind():
        message = f"Version {number} asks for more than an owner has approved: {', '.join(kinds)}."
        raise Conflict("install_pending_approval", message, added=kinds)


def find_version(reader: Reader, app: App, ref: str | int) -> Version:
    """By number or by UUID."""
    text = str(ref)
    if text.isascii() and text.isdigit():
        return load_version(reader, app, int(text[:10]))
    for version in reader.query(Version, keys.versions(app.id), descending=True):
        if version.id == text:
            return version
    raise NotFound("No such version.")


def require_active(app: App) -> VersionRef:
    if app.active is None:
        raise Conflict("no_active_version", "This app has no published version yet.")
    return app.active


def working_version(app: App) -> VersionRef:
    """The draft if there is one, else the active version."""
    if version := app.draft or app.active:
        return version
    raise Conflict("no_content", "This app has no content yet. Save a draft first.")


def logic_of(reader: Reader, version: VersionRef) -> "Logic":
    from decisis.core.compiler.logic import (
        compile_content,  # The parser is heavy, and most routes never need it.
    )

    return compile_content(reader.document(version.content_hash), version.semantics)
