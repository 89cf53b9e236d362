"""Enabling, disabling and deleting an app.

The app's own record is the switch. What follows it here only hastens what workers would do on seeing it.
"""

from contextlib import suppress
from functools import partial
from itertools import islice

from decisis import clock
from decisis.core.access import Actor
from decisis.core.refusals import Conflict, Unavailable
from decisis.features.apps.catalog import saved
from decisis.features.apps.models import App
from decisis.features.apps.versions import require_active
from decisis.features.fanout.dropping import acts_ahead
from decisis.features.lifecycle.catching_up import catch_up, work_on
from decisis.features.reads.readers import require_unread
from decisis.features.runs import sealing
from decisis.features.runs.lookup import open_runs, pending_fan_outs, require_run
from decisis.features.tasks.models import require_task
from decisis.features.webhooks.pending_acts import count_pending_acts
from decisis.ports.table import Contended
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope, until_uncontended

_AT_ONCE = 100
"""A request cancels this many runs, and leaves the rest to their timers."""
_SECONDS = 5
"""What a request spends on a deleted app's acts and reviews."""


def enable(scope: Scope, app: App) -> None:
    app.require_installed()
    require_active(app)
    app.enabled = True
    scope.commit(Wake(catch_up(app)), *saved(scope, app))


def disable(scope: Scope, app: App, *along: Change | None) -> None:
    app.enabled = False
    scope.commit(*along, *saved(scope, app))
    cancel_waiting_runs(scope, app)


def delete(scope: Scope, actor: Actor, app: App, *along: Change | None, drop_acts: bool) -> None:
    require_unread(scope, app)
    if not drop_acts:
        _require_no_pending_acts(scope, app)
    app.deleted_at, app.deleted_by, work = clock.now(), actor, catch_up(app)
    disable(scope, app, Wake(work), *along)
    with suppress(Contended, Unavailable):  # A worker does the same.
        work_on(scope, work, _SECONDS)


def _require_no_pending_acts(scope: Scope, app: App) -> None:
    """Counted in the order in which they move, so that none slips between two counts."""
    waiting = list(pending_fan_outs(scope, app.id))
    count = sum(acts_ahead(scope, require_run(scope, work.run_id), work)[1] for work in waiting)
    if count := count + count_pending_acts(scope, app.id):
        message = f"{count:,} of this app's acts have not left yet. Wait for them, or send ?drop_acts=true."
        raise Conflict("acts_pending", message, count=count)


def cancel_waiting_runs(scope: Scope, app: App) -> None:
    for run in list(islice(open_runs(scope, app.id, {"kind": "live"}), _AT_ONCE)):
        until_uncontended(partial(_cancel, scope, run.id))


def _cancel(scope: Scope, run_id: str) -> None:
    run = require_run(scope, run_id)
    if run.status in ("queued", "awaiting_decision"):  # One that is running looks at the switch itself.
        task = require_task(scope, run.task_id).move_to("cancelled") if run.task_id else None
        scope.commit(task, *sealing.cancelled(scope, run))
