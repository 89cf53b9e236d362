"""An app's acceptance set. It belongs to the app, so it outlives every version."""

from collections.abc import Sequence

from decisis import clock
from decisis.core.compare.acceptance import AcceptanceSet, Case
from decisis.core.refusals import Conflict
from decisis.core.shapes import Number, Shape
from decisis.features.apps.models import App
from decisis.features.trust.pins import Pin, pinned, run_ids
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record, Remove
from decisis.store.scope import Scope


class SavedSet(Shape):
    """`pins` has the run that each case was pinned to, or null."""

    tolerance: Number
    cases: list[Case]
    pins: list[str | None]
    updated_at: str


class Acceptance(Shape):
    acceptance: SavedSet | None


class StoredSet(Record):
    app_id: str
    expected: AcceptanceSet
    pins: list[Pin] | None = None
    """One for each case. A set of an earlier release has none."""
    updated_at: str

    def key(self) -> keys.Key:
        return keys.acceptance(self.app_id)

    def run_ids(self, reader: Reader, app: App) -> list[str | None]:
        """The run that each case rests on."""
        cases = self.expected.cases
        return run_ids(reader, app, cases, self.pins or [None] * len(cases))


def stored_set(reader: Reader, app: App) -> StoredSet | None:
    return reader.get(StoredSet, keys.acceptance(app.id))


def require_set(reader: Reader, app: App) -> StoredSet:
    if stored := stored_set(reader, app):
        return stored
    raise Conflict("no_acceptance_set", "This app has no acceptance set yet — save one before checking.")


def replace_set(scope: Scope, app: App, expected: AcceptanceSet) -> StoredSet | None:
    """An empty list of cases clears the set."""
    return save_set(scope, app, stored_set(scope, app), expected)


def save_set(
    scope: Scope,
    app: App,
    stored: StoredSet | None,
    expected: AcceptanceSet,
    chosen: Sequence[tuple[Case, Pin]] = (),
) -> StoredSet | None:
    """In place of `stored`. `chosen` has the cases whose run the caller names."""
    if not expected.cases:
        if stored:
            scope.commit(Remove(stored))
        return None
    earlier = list(zip(stored.expected.cases, stored.pins or (), strict=False)) if stored else []
    stored = stored or StoredSet(app_id=app.id, expected=expected, updated_at="")
    stored.pins = pinned(scope, app, expected.cases, [*earlier, *chosen])
    stored.expected, stored.updated_at = expected, clock.now()
    scope.commit(stored)
    return stored


def shown(stored: StoredSet | None) -> Acceptance:
    if stored is None:
        return Acceptance(acceptance=None)
    expected = stored.expected
    pins = [pin.run_id for pin in stored.pins] if stored.pins else [case.run_id for case in expected.cases]
    saved = SavedSet(
        tolerance=expected.tolerance, cases=expected.cases, pins=pins, updated_at=stored.updated_at
    )
    return Acceptance(acceptance=saved)
