"""Which apps read a source."""

from collections.abc import Iterable

from decisis.core.refusals import Conflict
from decisis.core.shapes import Shape
from decisis.features.apps.catalog import all_apps
from decisis.features.apps.entry import short_id
from decisis.features.apps.models import App
from decisis.features.datasets.models import Dataset
from decisis.store.reader import Reader


class AppRead(Shape):
    app_id: str
    display_name: str
    name: str
    kind: str
    ref: str
    """The source's id or name. For a hosted app, that of the source which its slot is bound to."""
    version: int | None
    """Set if the read is pinned."""


class AppReads(Shape):
    reads: list[AppRead]


def active_reads(apps: Iterable[App]) -> AppReads:
    found = [
        AppRead(
            app_id=app.id,
            display_name=app.display_name,
            name=read["name"],
            kind=read["kind"],
            ref=app.bound(read.get("ref") or ""),
            version=read.get("version"),
        )
        for app in apps
        for read in (app.summary.contract["reads"] if app.active else [])
        if read["kind"] != "input"
    ]
    return AppReads(reads=found)


def refs_read(app: App, kind: str) -> set[str]:
    """What the app's active version names of one kind."""
    reads = app.summary.contract["reads"] if app.active else []
    return {app.bound(read.get("ref") or "") for read in reads if read["kind"] == kind}


def follows(app: App, dataset: Dataset) -> list[str]:
    """The names of the active version's reads that take the dataset's newest version."""
    return [
        read["name"]
        for read in (app.summary.contract["reads"] if app.active else [])
        if read["kind"] == dataset.kind
        and app.bound(read.get("ref") or "") in (dataset.id, dataset.name)
        and not read.get("version")
    ]


def reads(reading: App, source: App) -> bool:
    return not refs_read(reading, "app").isdisjoint({source.id, source.slug, short_id(source.id)})


def require_unread(reader: Reader, app: App) -> None:
    if readers := [other.slug for other in all_apps(reader) if other.id != app.id and reads(other, app)]:
        raise Conflict("app_in_use", f"This app is read by {', '.join(readers)}.", read_by=readers)


def require_no_cycle(reader: Reader, app: App) -> None:
    """An app may read itself. Any longer circle would make each of its apps wait for the next."""
    if not refs_read(app, "app"):
        return
    unseen = [other for other in all_apps(reader) if other.id != app.id]
    trails = [[app]]
    for trail in trails:
        if len(trail) > 1 and reads(trail[-1], app):
            circle = " → ".join(each.slug for each in [*trail, app])
            raise Conflict("read_cycle", f"Apps may not read each other in a circle: {circle}.")
        trails += [[*trail, other] for other in unseen if reads(trail[-1], other)]
        unseen = [other for other in unseen if not reads(trail[-1], other)]
