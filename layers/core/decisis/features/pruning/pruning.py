"""Pruning runs. One commit takes a run's parts, says so in its journal, and leaves them for removal."""

from collections.abc import Sequence
from functools import cache, partial

from decisis import clock
from decisis.core.access import Actor
from decisis.features.pruning.keeping import Cause, Keeping
from decisis.features.pruning.models import Reason
from decisis.features.pruning.parts import frozen_tables, parts_of_run, roots_of_run, side_objects_of_tables
from decisis.features.runs import journal
from decisis.features.runs.models import Run
from decisis.features.standing.misread_keys import read_a_bare_sheet
from decisis.parallel import in_parallel
from decisis.ports.ledger import Corrupt, Missing
from decisis.store import keys
from decisis.store.leftovers import Leftover, PrunedRun
from decisis.store.records import Change
from decisis.store.scope import Scope, until_uncontended

_A_COMMIT = 16
"""A run of format 1 and its journal entry take up to 6 writes."""


def prune_runs(
    scope: Scope, app_id: str, run_ids: Sequence[str], actor: Actor, cause: Cause
) -> dict[str, Reason]:
    """It can be repeated. Returns why each run was kept, apart from those that have not expired.

    Their objects and notes go with the next removal.
    """
    kept: dict[str, Reason] = {}
    for start in range(0, len(run_ids), _A_COMMIT):
        batch = run_ids[start : start + _A_COMMIT]
        kept |= until_uncontended(partial(_prune_some, scope, app_id, batch, actor, cause))
    return kept


def _prune_some(
    scope: Scope, app_id: str, run_ids: Sequence[str], actor: Actor, cause: Cause
) -> dict[str, Reason]:
    runs = [run for run in scope.get_many(Run, map(keys.run, run_ids)) if not run.pruned_at]
    keeping = Keeping(scope, app_id, cause)
    if cause == "retention":
        runs = [
            run
            for run in runs
            if run.completed_at and run.completed_at < keeping.retention.cutoff(run.dry_run)
        ]
    kept = {run.id: reason for run in runs if (reason := keeping.reason(run))}
    if going := [run for run in runs if run.id not in kept]:
        leftover = _leftover(scope, app_id, going)
        changes = [change for run in going for change in _pruned(scope, run, actor, cause)]
        scope.commit(leftover, *changes, *keeping.guards)
    return kept


def _leftover(scope: Scope, app_id: str, runs: list[Run]) -> Leftover:
    fetch = cache(scope.fetch)
    found = in_parallel(partial(parts_of_run, fetch=fetch), runs)
    tables = {root for run in runs for root in frozen_tables(run.episode_root, fetch)}
    parts = {part for each in found for part in each} | {name for run in runs for name in run.stored_objects}
    return Leftover(
        app_id=app_id,
        is_urgent=True,
        parts=sorted(parts),
        roots=sorted({root for run in runs for root in roots_of_run(run)}),
        side_objects=side_objects_of_tables(tables, fetch),
        runs=[PrunedRun.model_validate(run, from_attributes=True) for run in runs],
    )


def _pruned(scope: Scope, run: Run, actor: Actor, cause: Cause) -> list[Change]:
    try:
        run.read_bare_sheet = run.status == "completed" and not run.dry_run and read_a_bare_sheet(scope, run)
    except (Missing, Corrupt):
        run.read_bare_sheet = True  # In doubt a subject is taken for one that was seen before.
    run.input_root, run.episode_root, run.matrix_root, run.pruned_at = "", None, None, clock.now()
    run.outputs = run.rules = run.file_name = run.rationale = None
    run.warnings, run.cited = [], []
    if run.resolution:
        run.resolution.set_outputs = {}
    return [run, journal.append(run, "run.pruned", actor, cause=cause)]
