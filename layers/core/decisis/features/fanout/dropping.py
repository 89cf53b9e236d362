"""The acts that a fan-out has yet to fire: counted before an app is deleted, and journaled if it is."""

from decisis.core.access import SYSTEM
from decisis.features.apps.models import App
from decisis.features.fanout.planning import CHUNK, Planner
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import FanOut, Run
from decisis.features.standing.acts import ActRef, dropped
from decisis.store.records import Remove
from decisis.store.scope import Scope

_PLANNED = 25 * CHUNK
"""Past this many subjects, the acts of a verdict count whether or not its subject has fired them before."""


def acts_ahead(scope: Scope, run: Run, work: FanOut) -> tuple[list[ActRef], int]:
    """The first of them, and how many there are."""
    if run.error:
        return [], 0
    planner, end = Planner(scope, run), work.position + _PLANNED
    acts: list[ActRef] = []
    for start in range(work.position, min(end, planner.matrix.size), CHUNK):
        plans = planner.plans(start)
        if planner.are_outdated(plans):
            plans = planner.plans(start)
        acts += [act for plan in plans for act in plan.acts]
    return acts, len(acts) + sum(len(subject.acts) for subject in planner.matrix.subjects(end))


def drop(scope: Scope, app: App, work: FanOut) -> None:
    run = require_run(scope, work.run_id)
    acts, count = acts_ahead(scope, run, work)
    scope.commit(Remove(work), *(dropped(run, app.deleted_by or SYSTEM, acts, count) if count else ()))
