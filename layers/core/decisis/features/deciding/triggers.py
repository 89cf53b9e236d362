"""Runs that nobody asks for: a new version of a data product, or a schedule. One occasion makes one run."""

from contextlib import suppress

from decisis.core.access import SYSTEM
from decisis.features.apps.catalog import all_apps, find_app
from decisis.features.apps.models import App
from decisis.features.apps.schedule import NextRun
from decisis.features.datasets.models import Dataset, DataVersion
from decisis.features.deciding.intake import Order, accept
from decisis.features.reads.readers import follows
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.records import Remove
from decisis.store.scope import Scope
from decisis.store.timers import Job


def on_schedule(job: Job) -> None:
    if (due := job.record(NextRun)) is None:
        return
    app = find_app(job.scope, due.app_id)
    if app and app.live:
        accept(job.scope, app, Order("schedule", SYSTEM, idempotency_key=f"schedule#{due.at}"))
    job.scope.commit(due.from_now() if app else Remove(due))


def on_new_data(job: Job) -> None:
    """Jobs come in any order, and the run accepted last stands. So older versions get their runs first."""
    waiting = []
    version = job.record(DataVersion)
    while version and version.trigger_due:
        waiting.append(version)
        version = job.scope.get(DataVersion, keys.data_version(version.source_id, version.version - 1))
    for version in reversed(waiting):
        _trigger(job.scope, version)


def _trigger(scope: Scope, version: DataVersion) -> None:
    if product := scope.get(Dataset, keys.sources("data_product").at(version.source_id)):
        occasion, pinned = f"{product.id}#{version.version}", {product.id: version.version}
        order = Order("data_product", SYSTEM, idempotency_key=occasion, data_versions=pinned)
        for app in all_apps(scope):
            if _is_triggered_by(app, product) and version.published_at >= (app.trigger_floor_at or ""):
                accept(scope, app, order)
    version.trigger_due = None
    with suppress(Contended):  # Its own job has done the same meanwhile.
        scope.commit(version)


def _is_triggered_by(app: App, product: Dataset) -> bool:
    return app.live and app.summary.triggers.get("data_product", False) and bool(follows(app, product))
