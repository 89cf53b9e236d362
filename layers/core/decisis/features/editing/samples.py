"""The data on which an editor tries content: a file, or the input of the app's latest runs."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from decisis import clock
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.bound_episode import input_table
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.wanted_keys import wanted_keys
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table
from decisis.features.apps.models import App
from decisis.features.datasets.files import File
from decisis.features.datasets.models import NOUNS
from decisis.features.reads.lookup import Resource, find_resource
from decisis.features.reads.rows import source_of
from decisis.features.reads.standings import standings_of
from decisis.features.runs.lookup import runs_of
from decisis.features.runs.models import Run
from decisis.features.trust.history import episodes, fitting_runs
from decisis.files.tables import read_for
from decisis.store.reader import Reader

_SINGLE_DECISIONS = 50


class Sample(NamedTuple):
    episodes: list[Episode]
    runs: list[Run]

    def given_tables(self, logic: Logic) -> dict[str, Table]:
        """The rows of each read of kind input, and under `input` the inputs of single decisions."""
        first, tables = self.episodes[0], {}
        for name in (read.name for read in logic.reads.values() if read.kind == "input"):
            tables[name] = (
                first.reads[name].table if name in first.reads else input_table(first.input, name, "input")
            )
        if not logic.batch and any(each.input for each in self.episodes):
            tables["input"] = Table.of_rows([each.input for each in self.episodes])
        return tables


def of_runs(reader: Reader, app: App, logic: Logic) -> Sample | None:
    """The latest completed run of a batch app, or the latest single decisions. Dry runs count."""
    recent = islice(runs_of(reader, app, {"status": "completed"}), _SINGLE_DECISIONS)
    alike = (run for run in recent if run.episode_root and run.batch == logic.batch)
    runs = list(islice(alike, 1 if logic.batch else None))
    runs = runs[: fitting_runs(runs, len(logic.cards))]
    return Sample([each for _, each in episodes(reader, runs, len(logic.cards))], runs) if runs else None


def of_file(file: File, logic: Logic) -> Sample:
    reads = [read for read in logic.reads.values() if read.kind == "input"]
    if len(reads) != 1:
        message = f"A file fills an app's one read of kind 'input', and this app has {len(reads)}."
        raise Invalid("file_not_accepted", message)
    [read] = reads
    table = read_for(read, file.data, file.media_type)
    return Sample([Episode({}, clock.now(), {read.name: Source(table, f"input:{read.name}")})], [])


def with_todays_sources(reader: Reader, app: App, logic: Logic, episode: Episode) -> Episode:
    """A database is not asked at each keystroke, so its rows stay those that the run froze."""
    reads = dict(episode.reads)
    for read in logic.reads.values():
        if read.kind in ("reference_table", "data_product"):
            reads[read.name] = source_of(reader, read, _resource(reader, app, read), {}, None)
        elif read.kind == "database" and read.name not in reads:
            message = f"{read.name}: only a run reads the database. Make a dry run to have a sample of it."
            raise Invalid("read_not_frozen", message)
    if apps := [read for read in logic.reads.values() if read.kind == "app"]:
        wanted = wanted_keys(logic, replace(episode, reads=reads))
        for read in apps:
            reads[read.name] = standings_of(reader, _resource(reader, app, read), wanted.get(read.name))
    return replace(episode, reads=reads)


def _resource(reader: Reader, app: App, read: Read) -> Resource:
    if resource := find_resource(reader, read.kind, app.bound(read.ref or "")):
        return resource
    raise Invalid("source_not_found", f"{read.name}: there is no {NOUNS[read.kind]} '{read.ref}'.")
