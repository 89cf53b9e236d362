"""Removing the objects that pruned runs and deleted tables left, where nothing else needs them.

Objects are shared, and their writers take no lock. So the order is what keeps every needed one:

1. Withdraw the leftovers. From here on, a writer of the same content makes a copy of its own.
2. Stop the earlier writers outside runs. Then write anew what tables need.
3. Wait for each running run to commit, since it may have stored an object or read a table before that.
4. Walk all kept runs, and write anew what they need.
5. Delete the withdrawn copies.

Each step can be repeated, and a withdrawn object can be read until the last.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from decisis import clock
from decisis.core import codec
from decisis.core.refusals import Conflict, Unavailable
from decisis.features.pruning.locked import LockedCopies
from decisis.features.pruning.marking import WITHDRAWN_FILE, Marking, found_needed, keep_needed
from decisis.features.pruning.models import Removal
from decisis.features.pruning.parts import parts_of_all_tables
from decisis.features.pruning.withdrawing import running_runs, stop_writers, take_notes, withdraw, write_anew
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.jobs import Work
from decisis.features.shards.models import Shard
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.leftovers import Leftover
from decisis.store.records import Remove, Unchanged, Wake
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import Job

MAX_LEFTOVERS = 3000
"""In one removal. A leftover is of up to 16 runs."""
_SHIFT_SECONDS = 60
_SOON_SECONDS = 2
_AFTER_FAILURE_SECONDS = 3600


def start_removal(scope: Scope, before: str = "") -> Removal | None:
    """The one that is under way, or a new one if a leftover is urgent or older than the id `before`.

    Repeated requests keep making leftovers, so waiting for all of them might never end.
    """
    if removal := scope.get(Removal, keys.REMOVAL):
        return removal
    if not any(each.is_urgent or each.id < before for each in scope.query(Leftover, keys.LEFTOVERS)):
        return None
    oldest = islice(scope.query(Leftover, keys.LEFTOVERS), MAX_LEFTOVERS)
    removal = Removal(id=clock.new_id(), last_leftover=max((each.id for each in oldest), default=""))
    with suppress(Contended):  # Another has just started.
        scope.commit(Wake(removal))
    return removal


def require_removed(scope: Scope, before: str) -> None:
    """Raises `Unavailable` until what was pruned is removed, and all else that was left before that id."""
    if removal := start_removal(scope, before):
        if removal.error:
            raise Conflict(removal.error.reason, removal.error.message)
        raise Unavailable("service_unavailable", "What was pruned is still being removed.")


def on_removal(job: Job) -> None:
    if removal := job.record(Removal):
        try:
            _STEPS[removal.stage](job.scope, removal)
        except Unavailable:
            if unchanged := job.record(Removal):
                job.scope.commit(unchanged.after(_SOON_SECONDS))


def _withdraw(scope: Scope, removal: Removal) -> None:
    deadline = time.monotonic() + _SHIFT_SECONDS
    in_tables = parts_of_all_tables(scope)  # Only to save work. What counts is the look after `stop_writers`.
    for leftover in (each for each in removal.leftovers(scope) if each.removal_id != removal.id):
        if take_notes(scope, leftover, deadline):
            withdraw(scope, leftover, sparing=in_tables)
            leftover.removal_id = removal.id
            scope.commit(leftover, Unchanged(removal))
        if time.monotonic() > deadline:
            return scope.commit(Wake(removal))
    removal.stage = "stopping"
    return scope.commit(Wake(removal))


def _stop(scope: Scope, removal: Removal) -> None:
    if withdrawn := {name for each in removal.withdrawn(scope) for name in each.copies}:
        stop_writers(scope, withdrawn)
        write_anew(scope, needed := withdrawn & parts_of_all_tables(scope))
        _note_needed(scope, removal, needed)
        removal.running = running_runs(scope)
    removal.stage = "waiting" if withdrawn else "deleting"
    scope.commit(Wake(removal))


def _wait(scope: Scope, removal: Removal) -> None:
    runs = scope.get_many(RunOutline, map(keys.run, removal.running))
    removal.running = {run.id: run.revision for run in runs if run.revision == removal.running[run.id]}
    if removal.running:
        return scope.commit(removal.after(_SOON_SECONDS))
    leftovers = [each for each in removal.withdrawn(scope) if each.copies]
    only_roots = all(each.copies.keys() <= set(each.roots) for each in leftovers)
    walk = Marking(id=removal.id, created_at=clock.now(), only_roots=only_roots)
    walk.save_file(scope, WITHDRAWN_FILE, codec.encode([name for each in leftovers for name in each.copies]))
    removal.stage = "marking"
    return scope.commit(removal, Wake(walk))


def _look_at_marking(scope: Scope, removal: Removal) -> None:
    """A walk that is completed has moved the removal on. After one that failed, all starts again."""
    walk = scope.get(Marking, keys.marking(removal.id))
    if walk and not walk.ended:
        return scope.commit(removal)
    removal.id, removal.stage, removal.error = clock.new_id(), "withdrawing", walk.error if walk else None
    return scope.commit(removal.after(_AFTER_FAILURE_SECONDS))


def _marked(scope: Scope, walk: Marking, shards: list[Shard]) -> None:
    def attempt() -> None:
        removal = scope.get(Removal, keys.REMOVAL)
        if removal and (removal.id, removal.stage) == (walk.id, "marking"):
            _note_needed(scope, removal, found_needed(scope, walk, shards))
            removal.stage, removal.error = "deleting", None
            scope.commit(Wake(removal))

    until_uncontended(attempt)


def _note_needed(scope: Scope, removal: Removal, needed: set[str]) -> None:
    for leftover in removal.withdrawn(scope) if needed else ():
        if more := (leftover.copies.keys() & needed) - set(leftover.needed):
            leftover.needed += more
            scope.commit(leftover)


def _delete(scope: Scope, removal: Removal) -> None:
    deadline = time.monotonic() + _SHIFT_SECONDS
    for leftover in removal.withdrawn(scope):
        gone = leftover.copies.keys() - leftover.needed
        if side_objects := [name for root in gone for name in leftover.side_objects.get(root, ())]:
            backend().side_objects.delete(scope.workspace_id, side_objects)
        left = backend().ledger.remove(scope.workspace_id, leftover.copies)
        held = {name: copies for name, copies in left.items() if name in gone}
        locked = LockedCopies(id=leftover.id, app_id=leftover.app_id, copies=held) if held else None
        scope.commit(Remove(leftover), locked)
        if time.monotonic() > deadline:
            scope.commit(Wake(removal))
            return
    backend().table.scrub()
    scope.commit(Remove(removal))
    start_removal(scope)


_STEPS: dict[str, Callable[[Scope, Removal], None]] = {
    "withdrawing": _withdraw,
    "stopping": _stop,
    "waiting": _wait,
    "marking": _look_at_marking,
    "deleting": _delete,
}
MARKING = Work(Marking, keys.marking, keep_needed, _marked)
