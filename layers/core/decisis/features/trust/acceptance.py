"""An app's acceptance set. It belongs to the app, so it outlives every version."""

from decisis import clock
from decisis.core.compare.acceptance import AcceptanceSet, Case
from decisis.core.refusals import Conflict
from decisis.core.shapes import Number, Shape
from decisis.features.apps.models import App
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record


class SavedSet(Shape):
    tolerance: Number
    cases: list[Case]
    updated_at: str


class Acceptance(Shape):
    acceptance: SavedSet | None


class StoredSet(Record):
    app_id: str
    expected: AcceptanceSet
    updated_at: str

    def key(self) -> keys.Key:
        return keys.acceptance(self.app_id)


def stored_set(reader: Reader, app: App) -> StoredSet | None:
    return reader.get(StoredSet, keys.acceptance(app.id))


def expected_of(reader: Reader, app: App) -> AcceptanceSet | None:
    stored = stored_set(reader, app)
    return stored.expected if stored else None


def require_expected(reader: Reader, app: App) -> AcceptanceSet:
    if expected := expected_of(reader, app):
        return expected
    raise Conflict("no_acceptance_set", "This app has no acceptance set yet — save one before checking.")


def replaced(reader: Reader, app: App, expected: AcceptanceSet) -> StoredSet:
    stored = stored_set(reader, app) or StoredSet(app_id=app.id, expected=expected, updated_at="")
    stored.expected, stored.updated_at = expected, clock.now()
    return stored


def shown(stored: StoredSet | None) -> Acceptance:
    saved = stored and SavedSet(**dict(stored.expected) | {"updated_at": stored.updated_at})
    return Acceptance(acceptance=saved)
