"""Enabling, disabling and deleting an app.

The app's own record is the switch. What follows it here only hastens what workers would do on seeing it.
"""

from contextlib import suppress
from functools import partial
from itertools import islice

from decisis import clock
from decisis.features.apps.catalog import saved
from decisis.features.apps.models import App
from decisis.features.apps.versions import require_active
from decisis.features.reads.readers import require_unread
from decisis.features.runs import sealing
from decisis.features.runs.lookup import open_runs, require_run
from decisis.features.runs.models import FanOut
from decisis.features.tasks.models import require_task
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope, until_uncontended

_AT_ONCE = 100
"""A request cancels or wakes this many, and leaves the rest to their timers."""


def enable(scope: Scope, app: App) -> None:
    app.require_installed()
    require_active(app)
    app.enabled = True
    scope.commit(*saved(scope, app))
    wake_fan_outs(scope, app)


def disable(scope: Scope, app: App, *along: Change | None) -> None:
    app.enabled = False
    scope.commit(*along, *saved(scope, app))
    cancel_waiting_runs(scope, app)


def delete(scope: Scope, app: App, *along: Change | None) -> None:
    require_unread(scope, app)
    app.deleted_at = clock.now()
    disable(scope, app, *along)


def wake_fan_outs(scope: Scope, app: App) -> None:
    for paused in list(islice(scope.query(FanOut, keys.fan_outs(app.id)), _AT_ONCE)):
        with suppress(Contended):  # It is moving already.
            scope.commit(Wake(paused))


def cancel_waiting_runs(scope: Scope, app: App) -> None:
    for run in list(islice(open_runs(scope, app.id, {"kind": "live"}), _AT_ONCE)):
        until_uncontended(partial(_cancel, scope, run.id))


def _cancel(scope: Scope, run_id: str) -> None:
    run = require_run(scope, run_id)
    if run.status in ("queued", "awaiting_decision"):  # One that is running looks at the switch itself.
        task = require_task(scope, run.task_id).move_to("cancelled") if run.task_id else None
        scope.commit(task, *sealing.cancelled(scope, run))
