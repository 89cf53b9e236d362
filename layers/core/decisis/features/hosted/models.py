"""What only hosting needs to know of an app. What is in force stands on the app, as its `install`."""

from pydantic import Field

from decisis import clock
from decisis.core.content.models import SourceKind
from decisis.core.refusals import NotFound
from decisis.core.shapes import Failure, Shape
from decisis.features.apps.models import App, Install
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record, Timer

REFRESH_SECONDS = 900


class Binding(Shape):
    kind: SourceKind
    id: str
    name: str


class Hosting(Record):
    app_id: str
    newest_version: int
    """The version that the manifest URL last served."""
    fetched_at: str
    fetch_error: Failure | None = None
    refresh_at: str | None = None
    """None once the app is uninstalled."""
    proposed: dict[str, Binding] = Field(default_factory=dict)
    """By slot. No run reads these: an approval copies them to the app."""
    service_key_id: str | None = None
    encrypted_secret: str | None = None

    def key(self) -> keys.Key:
        return keys.hosting(self.app_id)

    def timer(self) -> Timer | None:
        return Timer("refresh", self.refresh_at) if self.refresh_at else None

    def keep_refreshing(self) -> None:
        self.refresh_at = clock.later(REFRESH_SECONDS)


def hosting_of(reader: Reader, app: App) -> Hosting:
    if found := reader.get(Hosting, keys.hosting(app.id)):
        return found
    raise NotFound("This app is not hosted, so it has no manifest URL and no install.")


def install_of(app: App) -> Install:
    if app.install is None:
        raise NotFound("This app is not installed.")
    return app.install


def approved_install(app: App) -> Install:
    """Suspended or not."""
    app.require_approved_install()
    return install_of(app)
