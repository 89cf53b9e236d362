"""Content that a dry run decides with, although no version holds it."""

from dataclasses import dataclass
from typing import Any

from decisis.core import access
from decisis.core.access import Caller, Need, Tier
from decisis.core.compiler.logic import compile_content
from decisis.core.content.models import split_manifest
from decisis.features.apps.models import App, VersionRef
from decisis.features.apps.versions import working_version
from decisis.features.reads.grants import check_sources
from decisis.store.scope import Scope


@dataclass(frozen=True)
class Edits:
    content: dict[str, Any]
    author: Caller

    def pinned(self, scope: Scope, app: App) -> VersionRef:
        """The version that was edited, with this content in place of its own."""
        access.require(self.author, Need(Tier.CONFIGURE, "path", app.id))
        app.require_editable()
        edited, logic = working_version(app), compile_content(split_manifest(self.content).content)
        granted_reads = check_sources(scope, self.author, app, logic.content)
        return VersionRef(
            id=edited.id,
            version=edited.version,
            content_hash=scope.store_document(logic.document),
            semantics=logic.semantics,
            granted_reads=granted_reads,
        )
