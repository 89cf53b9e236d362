"""Acts that have fired and not yet left. They wait while their app is disabled, and end with it."""

from collections.abc import Iterator
from typing import Any

from decisis.core.access import SYSTEM
from decisis.features.apps.catalog import find_app, load_app
from decisis.features.apps.models import App
from decisis.features.runs.lookup import require_run
from decisis.features.standing.acts import ActRef, dropped
from decisis.features.webhooks.deliveries import Delivery
from decisis.store import keys
from decisis.store.outbox import Event
from decisis.store.reader import Reader
from decisis.store.records import Change, Remove, Wake
from decisis.store.scope import Scope, until_uncontended


def is_stopped(scope: Scope, delivery: Delivery) -> bool:
    """Whether it is an act that may not leave now. It is then held back, or dropped."""
    app = find_app(scope, delivery.act_of, deleted_too=True)
    if app is None or app.live:
        return False
    if not app.deleted_at:
        delivery.hold()
        scope.commit(delivery)
        app = load_app(scope, app.id, deleted_too=True)  # Whoever moved the switch meanwhile has missed it.
    follow_switch(scope, app, delivery)
    return True


def follow_switch(scope: Scope, app: App, delivery: Delivery) -> None:
    """Send a held act once its app is live, and drop one whose app is deleted."""
    if app.deleted_at:
        until_uncontended(lambda: _drop(scope, app, delivery))
    elif app.live:
        delivery.held = False
        scope.commit(Wake(delivery))


def _drop(scope: Scope, app: App, delivery: Delivery) -> None:
    current = scope.get(Delivery, delivery.key())
    if current is None or current.revision != delivery.revision:
        return
    current.end("dead", "The app was deleted before this act left.")
    scope.commit(current, *_journaled(scope, app, current.data))


def drop_event(scope: Scope, app: App, event_id: str) -> None:
    """An act of a deleted app that has no deliveries yet."""
    if event := scope.get(Event, keys.outbox(event_id)):
        scope.commit(Remove(event), *_journaled(scope, app, event.data))


def _journaled(reader: Reader, app: App, act: dict[str, Any]) -> list[Change]:
    run = require_run(reader, act["run_id"])
    return dropped(run, app.deleted_by or SYSTEM, [ActRef.model_validate(act)], 1)


def undispatched_acts(reader: Reader, app: App) -> Iterator[Event]:
    for span in keys.all_pending_acts(app.id):
        yield from reader.listed(Event, span, {"kind": "event"}, descending=False)


def waiting_acts(reader: Reader, app: App) -> Iterator[Delivery]:
    """The deliveries that follow a move of the app's switch. One that is being sent has left."""
    where = {"kind": "delivery"} if app.deleted_at else {"stage": "held"}
    for span in keys.all_pending_acts(app.id):
        for delivery in reader.listed(Delivery, span, where, descending=False):
            if delivery.status == "pending" and not delivery.leased_until:
                yield delivery


def count_pending_acts(reader: Reader, app_id: str) -> int:
    """An act that goes to several subscribers counts once: each name starts with its event's id."""
    rows = (row for span in keys.all_pending_acts(app_id) for row in reader.listings(span))
    return len({row["sk"].split("#")[1] for row in rows})
