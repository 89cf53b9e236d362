"""Finding all that a run reads from outside its input."""

import re
from dataclasses import dataclass, replace

from decisis.core.compiler.logic import Logic
from decisis.core.compiler.lookups import lookups_of
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.stored_marks import refuse_personal_results, stored_marks
from decisis.core.engine.wanted_keys import wanted_keys
from decisis.core.refusals import Invalid
from decisis.features.apps.catalog import load_app
from decisis.features.datasets.models import NOUNS
from decisis.features.deciding.read_ordering import Turn, require_settled, take_turn
from decisis.features.reads.grants import require_grant
from decisis.features.reads.lookup import Resource, find_resource
from decisis.features.reads.rows import source_of
from decisis.features.reads.standings import standings_of
from decisis.features.runs.models import Run
from decisis.features.standing.tallies import summary
from decisis.store.reader import Reader


@dataclass(frozen=True)
class OutsideReads:
    reader: Reader
    run: Run
    logic: Logic
    found: list[tuple[Read, Resource]]

    @classmethod
    def of(cls, reader: Reader, run: Run, logic: Logic) -> "OutsideReads":
        outside = [read for read in logic.content.contract.reads if read.kind != "input"]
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
        return cls(reader, run, logic, found)

    def rows(self) -> int:
        """As far as is known before reading. A database's query has its own limits."""
        return sum(
            resource.row_count if read.kind != "app" else summary(self.reader, resource.id).subjects
            for read, resource in self.found
            if lookups_of(self.logic, read) is None
        )

    def turn(self) -> Turn | None:
        """Raises `NotYet` while an app that is read has decisions on their way."""
        apps = [resource.id for _, resource in self.found if resource.kind == "app"]
        turn = take_turn(self.reader, self.run) if self.run.app_id in apps and not self.run.dry_run else None
        for app_id in apps:
            require_settled(self.reader, app_id)
        return turn

    def episode(self, given: Episode) -> Episode:
        if not self.found:
            return given
        reads = dict(given.reads) | {
            read.name: self._source(read, resource, given)
            for read, resource in self.found
            if read.kind != "app"
        }
        without_apps = replace(given, reads=reads)
        refuse_personal_results(self.logic, stored_marks(without_apps))
        wanted = wanted_keys(self.logic, without_apps)
        apps = {
            read.name: standings_of(self.reader, resource, wanted.get(read.name))
            for read, resource in self.found
            if read.kind == "app"
        }
        return replace(given, reads=reads | apps)

    def _source(self, read: Read, resource: Resource, given: Episode) -> Source:
        try:
            return source_of(
                self.reader, read, resource, given.input, self.run.data_versions.get(resource.id)
            )
        except Invalid as refusal:
            if read.kind != "database" or not self.logic.marks:
                raise
            # PostgreSQL quotes the value that it could not take, and the run will keep the message.
            message = re.sub(r'".*"', '"…"', refusal.message, flags=re.DOTALL)
            raise Invalid(refusal.reason, message, **refusal.details) from None
