"""The logic that a request asks about: content that it sends, a version that it names, or the draft."""

from typing import Any, NamedTuple

from decisis.core.access import Caller
from decisis.core.compare.rerun import require_resident
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import split_manifest
from decisis.core.refusals import Conflict
from decisis.features.apps.models import App, VersionRef
from decisis.features.apps.versions import logic_of
from decisis.features.reads.grants import check_sources
from decisis.store.reader import Reader


class Candidate(NamedTuple):
    logic: Logic
    granted: list[str]
    """Its reads that rest on a grant of the app."""
    version: int | None = None

    @classmethod
    def of_version(cls, reader: Reader, version: VersionRef) -> "Candidate":
        return cls(logic_of(reader, version), version.granted_reads, version.version)

    @classmethod
    def of_content(cls, reader: Reader, caller: Caller, app: App, content: dict[str, Any]) -> "Candidate":
        logic = compile_content(split_manifest(content).content)
        return cls(logic, check_sources(reader, caller, app, logic.content))

    @classmethod
    def of_draft(cls, reader: Reader, app: App, otherwise: str) -> "Candidate":
        """`otherwise` names the keys that the request could have sent."""
        if app.draft is None:
            if app.active:  # An External app hears first that no draft would help.
                require_resident(logic_of(reader, app.active), "The baseline")
            raise Conflict("no_draft", f"This app has no draft. Save one, or send {otherwise}.")
        return cls.of_version(reader, app.draft)
