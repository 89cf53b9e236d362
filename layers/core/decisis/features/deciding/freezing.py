"""Finding all that a run reads from outside its input."""

from dataclasses import dataclass, replace

from decisis.core.content.models import Content, Read
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Invalid
from decisis.features.apps.catalog import load_app
from decisis.features.datasets.models import NOUNS
from decisis.features.deciding.read_ordering import Turn, require_settled, take_turn
from decisis.features.reads.grants import require_grant
from decisis.features.reads.lookup import Resource, find_resource
from decisis.features.reads.rows import row_count, source_of
from decisis.features.runs.models import Run
from decisis.store.reader import Reader


@dataclass(frozen=True)
class Assembly:
    reader: Reader
    run: Run
    found: list[tuple[Read, Resource]]

    @classmethod
    def of(cls, reader: Reader, run: Run, content: Content) -> "Assembly":
        outside = [read for read in content.contract.reads if read.kind != "input"]
        found = []
        app = load_app(reader, run.app_id, deleted_too=True) if outside else None
        for read in outside:
            assert app
            resource = find_resource(reader, read.kind, app.bound(read.ref or ""))
            if resource is None:
                raise Invalid(
                    "source_not_found", f"{read.name}: there is no {NOUNS[read.kind]} '{read.ref}'."
                )
            if read.name in run.pinned.granted_reads:
                require_grant(app, read, resource, read.name)
            found.append((read, resource))
        return cls(reader, run, found)

    @property
    def rows(self) -> int:
        return sum(row_count(self.reader, resource) for _, resource in self.found)

    def turn(self) -> Turn | None:
        """Raises `NotYet` while an app that is read has decisions on their way."""
        apps = [resource.id for _, resource in self.found if resource.kind == "app"]
        turn = take_turn(self.reader, self.run) if self.run.app_id in apps and not self.run.dry_run else None
        for app_id in apps:
            require_settled(self.reader, app_id)
        return turn

    def episode(self, given: Episode) -> Episode:
        reads = {
            read.name: source_of(
                self.reader, read, resource, given.input, self.run.data_versions.get(resource.id)
            )
            for read, resource in self.found
        }
        return replace(given, reads={**given.reads, **reads}) if reads else given
