"""Who takes a run further, and what happens when that goes wrong. An accepted run always ends."""

from contextlib import suppress
from datetime import datetime, timedelta

from decisis import clock
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Unavailable
from decisis.features.apps.models import App
from decisis.features.deciding.attempt import NeedsWorker, RunAttempt
from decisis.features.deciding.intake import PICK_UP_SECONDS, Order, accept
from decisis.features.deciding.read_ordering import NotYet
from decisis.features.events.payloads import Failure
from decisis.features.runs import sealing
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Progress, Run, Stage
from decisis.ports.table import Contended
from decisis.store.records import Wake
from decisis.store.scope import Scope
from decisis.store.timers import LONGEST_RECOVERY_SECONDS, Job

MAX_ATTEMPTS = 4
MAX_WAIT = timedelta(hours=6)
_SOON_SECONDS = 2


def start(scope: Scope, app: App, order: Order) -> tuple[Run, bool]:
    """The run as far as its request could take it, and whether this order made it."""
    accepted = accept(scope, app, order)
    if accepted.given is None or accepted.run.status == "queued":
        return accepted.run, accepted.given is not None
    # From here on a refusal would make the caller send again what is already accepted.
    as_saved = accepted.run.model_dump()
    with suppress(Unavailable, Contended):
        return _advance(scope, accepted.run, accepted.given), True
    return Run.model_validate(as_saved), True


def resume(job: Job) -> None:
    """Take a queued run, or one whose request or worker died."""
    if (run := job.record(Run)) is None:
        return
    scope = job.scope
    if run.attempts >= MAX_ATTEMPTS:
        error = Failure(reason="run_crashed", message=f"The run broke off {MAX_ATTEMPTS} times.")
        scope.commit(*sealing.failed(scope, run, error))
        return
    run.status, run.progress = "running", Progress(stage="freezing", rows=run.rows)
    run.attempts, run.resume_at = run.attempts + 1, clock.later(LONGEST_RECOVERY_SECONDS - 30)
    scope.commit(run)
    _advance(scope, run, None)


def _advance(scope: Scope, run: Run, given: Episode | None) -> Run:
    try:
        RunAttempt(scope, run, given).make()
    except (NeedsWorker, Contended):
        return _requeue(scope, run, "queued", at_once=True)
    except Unavailable:
        return _requeue(scope, run, "queued", at_once=False)
    except NotYet:
        if clock.now() < clock.stamp(datetime.fromisoformat(run.created_at) + MAX_WAIT):
            return _requeue(scope, run, "waiting", at_once=False)
        error = Failure(
            reason="source_not_ready", message="An app that this run reads did not settle in six hours."
        )
        scope.commit(*sealing.failed(scope, run, error))
    return run


def _requeue(scope: Scope, attempted: Run, stage: Stage, at_once: bool) -> Run:
    """Hand the run back as it was last saved, unless someone else has taken it further."""
    run = require_run(scope, attempted.id)
    if run.revision == attempted.revision:
        run.status, run.progress = "queued", Progress(stage=stage, rows=run.rows)
        run.attempts = max(run.attempts - 1, 0)  # Only a try that ends with no word counts as a crash.
        run.resume_at = clock.later(PICK_UP_SECONDS if at_once else _SOON_SECONDS)
        scope.commit(Wake(run) if at_once else run)
    return run
