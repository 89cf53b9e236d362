"""What waited on an app's switch, once the app is live again or deleted: fan-outs, acts and reviews."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from decisis import clock
from decisis.features.apps.catalog import load_app
from decisis.features.apps.models import App
from decisis.features.fanout.dropping import drop
from decisis.features.reviews.inbox import cancel_if_open, open_reviews
from decisis.features.runs.lookup import pending_fan_outs
from decisis.features.webhooks.pending_acts import drop_event, follow_switch, undispatched_acts, waiting_acts
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.records import Record, Remove, Timer, Wake
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import Job

_SHIFT_SECONDS = 60


class CatchUp(Record):
    app_id: str
    id: str

    def key(self) -> keys.Key:
        return keys.catch_up(self.app_id, self.id)

    def timer(self) -> Timer:
        return Timer("catch_up", clock.later(120), recovery=True)


def catch_up(app: App) -> CatchUp:
    """To commit with `Wake`, together with the switch."""
    return CatchUp(app_id=app.id, id=clock.new_id())


def on_catch_up(job: Job) -> None:
    if work := job.record(CatchUp):
        work_on(job.scope, work, _SHIFT_SECONDS)


def work_on(scope: Scope, work: CatchUp, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for step in _steps(scope, load_app(scope, work.app_id, deleted_too=True)):
        with suppress(Contended):  # It is moving already, and whoever moves it looks at the switch.
            step()
        if time.monotonic() > deadline:
            return scope.commit(Wake(work))
    return scope.commit(Remove(work))


def _steps(scope: Scope, app: App) -> Iterator[Callable[[], object]]:
    if not (app.live or app.deleted_at):
        return
    for event in undispatched_acts(scope, app) if app.deleted_at else ():
        yield partial(until_uncontended, partial(drop_event, scope, app, event.id))
    for delivery in waiting_acts(scope, app):
        yield partial(follow_switch, scope, app, delivery)
    # Oldest first: what an older run would have paid depends on the newer ones that wait.
    for work in sorted(pending_fan_outs(scope, app.id), key=lambda work: work.run_id):
        yield partial(drop, scope, app, work) if app.deleted_at else partial(scope.commit, Wake(work))
    for review in open_reviews(scope, app.id) if app.deleted_at else ():
        yield partial(until_uncontended, partial(cancel_if_open, scope, review.id))
