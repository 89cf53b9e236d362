"""The first half of a removal: leftovers are withdrawn, and earlier writers are stopped or noted."""

import time
from collections.abc import Collection
from contextlib import suppress
from itertools import islice

from decisis.features.apps.catalog import every_app_id
from decisis.features.pruning.notes import without_notes
from decisis.features.pruning.parts import parts_of_table, side_objects_of_tables, versions_of_table
from decisis.features.runs.lookup import open_runs
from decisis.features.runs.outline import RunOutline
from decisis.features.runs.personal import forget
from decisis.parallel import in_parallel
from decisis.ports.ledger import Corrupt, Missing
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.leftovers import Leftover, Storing
from decisis.store.records import Remove
from decisis.store.scope import Scope

_A_COMMIT = 9
"""A review with its listings and counters takes up to 10 writes."""


def take_notes(scope: Scope, leftover: Leftover, deadline: float) -> bool:
    """Take its runs' notes and personal values. Whether that is done; the caller then saves the leftover."""
    # A commit that seemed to have lost may have taken effect, and then its run is not one to empty.
    found = scope.get_many(RunOutline, [keys.run(run.id) for run in leftover.runs])
    kept = {run.id for run in found if not run.pruned_at}
    runs = [run for run in leftover.runs if run.id not in kept]
    records = (record for run in runs for record in without_notes(scope, run.id))
    while batch := list(islice(records, _A_COMMIT)):
        objects = [name for record in batch for name in record.stored_objects]
        leftover.parts += objects
        scope.commit(*batch, leftover if objects else None)
        if time.monotonic() > deadline:
            return False
    for run in runs:
        with suppress(Missing, Corrupt):
            forget(scope, run)
    leftover.runs = []
    return True


def withdraw(scope: Scope, leftover: Leftover, sparing: set[str]) -> None:
    if source_id := leftover.source_id:
        leftover.parts, leftover.source_id = sorted(set(parts_of_table(scope, source_id))), None
        leftover.side_objects = side_objects_of_tables(versions_of_table(scope, source_id), scope.fetch)
    leftover.copies = backend().ledger.withdraw(scope.workspace_id, set(leftover.parts) - sparing)
    leftover.needed = []


def stop_writers(scope: Scope, withdrawn: set[str]) -> None:
    """Those outside a run that stored a withdrawn object, and have not named it yet, start again."""
    for storing in scope.query(Storing, keys.STORING):
        if not withdrawn.isdisjoint(storing.parts):
            with suppress(Contended):  # It has committed, and so will be found.
                scope.commit(Remove(storing))


def running_runs(scope: Scope) -> dict[str, str | None]:
    """Their revisions. With its next one, a run names whatever it has stored or read so far.

    One that awaits its decider may do so for days. It is saved, so that an answer on its way starts again.
    """
    running = {}
    for run in (run for app_id in every_app_id(scope) for run in open_runs(scope, app_id)):
        if run.status == "running":
            running[run.id] = run.revision
        elif run.status == "awaiting_decision":
            with suppress(Contended):
                scope.commit(run)
    return running


def write_anew(scope: Scope, needed: Collection[str]) -> None:
    """A withdrawn copy never comes back. An object that is still needed gets a new one."""
    in_parallel(lambda name: scope.store({name: scope.fetch(name)}), list(needed))
