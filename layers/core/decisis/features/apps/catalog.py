"""The workspace's index of apps: one record, so an ETag or a slug costs one read however many exist."""

import re

from pydantic import Field

from decisis import clock
from decisis.core import access, codec
from decisis.core.access import Caller
from decisis.core.refusals import Conflict, NotFound, TooLarge
from decisis.core.shapes import Shape
from decisis.features.apps.deleted import DeletedApp, deleted_app_ids
from decisis.features.apps.entry import entry, fingerprint, short_id
from decisis.features.apps.models import App
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Change, Record

MAX_APPS = 500
MAX_CATALOG_BYTES = 4_000_000
"""The catalog has no pages, so all entries together must fit one answer."""

UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


class Line(Shape):
    slug: str
    fingerprint: str
    size: int


class Catalog(Record):
    lines: dict[str, Line] = Field(default_factory=dict)

    def key(self) -> keys.Key:
        return keys.CATALOG

    @classmethod
    def of(cls, reader: Reader) -> "Catalog":
        return reader.get(cls, keys.CATALOG) or cls()

    def visible(self, caller: Caller) -> list[str]:
        return [app_id for app_id in self.lines if access.sees(caller, app_id)]

    def etag(self, app_ids: list[str]) -> str:
        return f'"{codec.digest([self.lines[app_id].fingerprint for app_id in app_ids])[:32]}"'

    def record(self, app: App) -> None:
        if app.deleted_at:
            del self.lines[app.id]
            return
        if any(line.slug == app.slug and app_id != app.id for app_id, line in self.lines.items()):
            raise Conflict("slug_taken", f"slug: another app is already named '{app.slug}'.")
        size = len(codec.encode(entry(app).model_dump()))
        grows = app.id not in self.lines or size > self.lines[app.id].size + 100
        self.lines[app.id] = Line(slug=app.slug, fingerprint=fingerprint(app), size=size)
        if len(self.lines) > MAX_APPS:
            raise Conflict("too_many_apps", f"A workspace holds at most {MAX_APPS} apps.")
        if grows and sum(line.size for line in self.lines.values()) > MAX_CATALOG_BYTES:
            raise TooLarge(
                "catalog_too_large", "The contracts and schemas of all apps are past the limit of 4 MB."
            )


def saved(reader: Reader, app: App) -> list[Change]:
    """The changes that save an app. The catalog moves with it."""
    app.updated_at = clock.now()
    catalog = Catalog.of(reader)
    catalog.record(app)
    return [app, catalog, DeletedApp(id=app.id)] if app.deleted_at else [app, catalog]


def resolve_app_id(reader: Reader, ref: str) -> str | None:
    """The UUID behind a UUID, an `app_…` id or a slug."""
    if UUID.fullmatch(ref):
        return ref.lower()
    lines = Catalog.of(reader).lines.items()
    return next((app_id for app_id, line in lines if ref in (line.slug, short_id(app_id))), None)


def find_app(reader: Reader, app_id: str | None, *, deleted_too: bool = False) -> App | None:
    app = reader.get(App, keys.app(app_id)) if app_id else None
    return app if app and (deleted_too or not app.deleted_at) else None


def load_app(reader: Reader, app_id: str | None, *, deleted_too: bool = False) -> App:
    if app := find_app(reader, app_id, deleted_too=deleted_too):
        return app
    raise NotFound("No such app.")


def all_apps(reader: Reader) -> list[App]:
    return reader.get_many(App, map(keys.app, Catalog.of(reader).lines))


def every_app_id(reader: Reader) -> list[str]:
    """The catalog is read first, so that an app which is deleted meanwhile is not missed."""
    return list(dict.fromkeys([*Catalog.of(reader).lines, *deleted_app_ids(reader)]))


def etag_matches(if_none_match: str, etag: str) -> bool:
    offered = {tag.strip().removeprefix("W/") for tag in if_none_match.split(",")}
    return bool(offered & {etag, "*"})
