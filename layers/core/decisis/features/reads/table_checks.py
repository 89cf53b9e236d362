"""What a table's new rows would do to the apps that read it."""

from collections.abc import Iterator

from decisis import clock
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.stored_marks import refuse_personal_results, stored_marks
from decisis.core.refusals import Refusal
from decisis.core.tabular.table import Table
from decisis.features.apps.catalog import all_apps
from decisis.features.apps.versions import logic_of, require_active
from decisis.features.datasets.models import Dataset
from decisis.features.reads.readers import follows
from decisis.features.reads.rows import dataset_source
from decisis.store.reader import Reader


def reader_warnings(reader: Reader, dataset: Dataset, table: Table) -> Iterator[str]:
    for app in all_apps(reader):
        for name in follows(app, dataset):
            logic = logic_of(reader, require_active(app))
            try:
                found = read_warnings(
                    logic, logic.reads[name], dataset_source(logic.reads[name], dataset.name, table)
                )
                yield from (f"The app '{app.slug}' will warn: {warning}" for warning in found)
            except Refusal as refusal:
                yield f"Every run of the app '{app.slug}' will fail on these rows: {refusal.message}"


def read_warnings(logic: Logic, read: Read, source: Source) -> list[str]:
    """Raises the refusal that every run would meet."""
    bound = BoundEpisode(logic, Episode({}, clock.now(), {read.name: source}))
    refuse_personal_results(logic, stored_marks(bound.episode))
    warnings = bound.settle(read)
    bound.sheet(read.name).refuse_repeated_key()
    if (subjects := logic.content.logic.subjects) and subjects.read == read.name:
        bound.groups()
    return [warning for warning in warnings if not any(own in warning for own in source.table.warnings)]
