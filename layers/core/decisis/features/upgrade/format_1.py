"""One pass over the table that adds what the log and pruning need. Each step can be repeated.

It is a scan because format 1 kept no list of workspaces or of deleted apps.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import get_args

from decisis.features.apps.deleted import DeletedApp
from decisis.features.apps.models import App
from decisis.features.datasets.models import DatasetKind, DataVersion, NamedSource
from decisis.features.log.sequencer import wake_sequencer
from decisis.features.log.tree import LogIndex
from decisis.features.reviews.models import Review
from decisis.features.runs.models import Run
from decisis.features.runs.pending_leaf import PendingLeaf
from decisis.features.standing.format_1 import completed
from decisis.features.standing.subjects import Standing
from decisis.parallel import in_parallel
from decisis.ports.ledger import Corrupt, Missing
from decisis.ports.table import Address, Item
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.leftovers import Leftover
from decisis.store.reader import record_in, workspace_of
from decisis.store.records import Record, Wake
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import Job
from decisis.store.upgrade import Upgrade

_PAGE = 1000
_SHIFT_SECONDS = 60


def on_upgrade(job: Job) -> None:
    if (upgrade := job.record(Upgrade)) is None or upgrade.done:
        return
    deadline = time.monotonic() + _SHIFT_SECONDS
    while not upgrade.done and time.monotonic() < deadline:
        items = backend().table.scan(upgrade.after, _PAGE)
        in_parallel(_upgrade, [item for item in items if _kind(item) in _STEPS])
        for workspace_id in {workspace_of(_address(item)) for item in items if _kind(item) == "run run"}:
            wake_sequencer(Scope(workspace_id))
        upgrade.after, upgrade.done = _address(items[-1]) if items else None, not items
    job.scope.commit(upgrade if upgrade.done else Wake(upgrade))


def _upgrade(item: Item) -> None:
    until_uncontended(partial(_STEPS[_kind(item)], Scope(workspace_of(_address(item))), item))


def _kind(item: Item) -> str:
    """The fixed first words of both its keys."""
    return f"{item['pk'].partition('#')[2].partition('#')[0]} {item['sk'].partition('#')[0]}"


def _address(item: Item) -> Address:
    return Address(item["pk"], item["sk"])


def _add(scope: Scope, record: Record) -> None:
    if scope.get(type(record), record.key()) is None:
        scope.commit(record)


def _list_if_deleted(scope: Scope, item: Item) -> None:
    if (app := record_in(App, item)).deleted_at:
        _add(scope, DeletedApp(id=app.id))


def _leave_for_the_log(scope: Scope, item: Item) -> None:
    if (run := record_in(Run, item)).record_hash and scope.get(LogIndex, keys.log_index(run.id)) is None:
        _add(scope, PendingLeaf.of(run))


def _list_under_its_run(scope: Scope, item: Item) -> None:
    review = scope.get_at(Review, _address(item))
    if review and review.run_id and review.revision:
        row = keys.reviews_of_run(review.run_id).at(review.id)
        others = [each for each in review.stored_listings if each.key != row]
        review.mark_stored(review.revision, others, review.stored_objects)
        scope.commit(review.awaiting(review.follow_up))


def _complete_a_persons_decision(scope: Scope, item: Item) -> None:
    """What the person saw is in the run, which may be pruned before the subject comes again."""
    standing = scope.get_at(Standing, _address(item)) if record_in(Standing, item).by_person else None
    if standing and not standing.occasion:
        with suppress(Missing, Corrupt):  # One damaged run must not hold up all pruning and erasure.
            scope.commit(completed(scope, standing))


def _leave_if_deleted(scope: Scope, item: Item) -> None:
    """A table's first version stands for all."""
    first = record_in(DataVersion, item)
    places = [keys.sources(kind).at(first.source_id) for kind in get_args(DatasetKind)]
    if first.version == 1 and not scope.get_many(NamedSource, places):
        _add(scope, Leftover(id=first.source_id, source_id=first.source_id))


_STEPS: dict[str, Callable[[Scope, Item], None]] = {
    "app app": _list_if_deleted,
    "data version": _leave_if_deleted,
    "run run": _leave_for_the_log,
    "review review": _list_under_its_run,
    "subjects subject": _complete_a_persons_decision,
}
