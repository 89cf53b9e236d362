"""Registering a manifest URL and fetching it again. A document only ever becomes a `fetched` version."""

from contextlib import suppress

from decisis import clock
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Address
from decisis.core.refusals import Invalid, TooLarge
from decisis.core.shapes import StrictInput
from decisis.features.apps.catalog import load_app, saved
from decisis.features.apps.models import App, Version
from decisis.features.apps.summary import summary_of
from decisis.features.apps.versions import SavedVersion, load_version
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import Failure, VersionFetched
from decisis.features.hosted.manifest import fetch_manifest
from decisis.features.hosted.models import Hosting, hosting_of
from decisis.features.lifecycle.drafts import new_app, next_version
from decisis.store.records import Change
from decisis.store.scope import Scope
from decisis.store.timers import Job


class Registration(StrictInput):
    manifest_url: Address
    slug: str | None = None
    """In place of the manifest's own, which may be taken in this workspace."""


class Refreshed(SavedVersion):
    changed: bool


def register(scope: Scope, given: Registration) -> App:
    names, logic = fetch_manifest(given.manifest_url)
    slug = names.slug if given.slug is None else given.slug
    if slug is None:
        raise Invalid("invalid_slug", "slug: the manifest has none. Give one beside manifest_url.")
    app = new_app(slug, names.display_name or slug, names.description, logic.content)
    app.manifest_url = given.manifest_url
    version = _fetched(scope, app, logic)
    hosting = Hosting(app_id=app.id, newest_version=version.version, fetched_at=clock.now())
    hosting.keep_refreshing()
    scope.commit(version, hosting, *saved(scope, app))
    return app


def refresh(scope: Scope, app: App) -> Refreshed:
    """A failure is kept for the install to show, and then raised."""
    hosting = hosting_of(scope, app)
    if hosting.refresh_at:
        hosting.keep_refreshing()
    try:
        _, logic = fetch_manifest(app.manifest_url or "")
        version, changes = _version_for(scope, app, hosting, logic)
    except (Invalid, TooLarge) as refusal:
        hosting.fetch_error = Failure(reason=refusal.reason, message=refusal.message)
        scope.commit(hosting)
        raise
    hosting.newest_version, hosting.fetched_at, hosting.fetch_error = version.version, clock.now(), None
    scope.commit(hosting, *changes)
    return Refreshed(**version.model_dump(), warnings=logic.warnings, changed=bool(changes))


def on_timer(job: Job) -> None:
    if hosting := job.record(Hosting):
        with suppress(Invalid, TooLarge):  # The install shows it, and the timer is set again.
            refresh(job.scope, load_app(job.scope, hosting.app_id))


def _version_for(scope: Scope, app: App, hosting: Hosting, logic: Logic) -> tuple[Version, list[Change]]:
    """The version that holds this content, and the changes that make it if it is new."""
    for number in [*([app.active.version] if app.active else []), hosting.newest_version]:
        if (known := load_version(scope, app, number)).content_hash == logic.content_hash:
            return known, []
    version = _fetched(scope, app, logic)
    event = VersionFetched(
        app_id=app.id, app=app.slug, version=version.version, content_hash=version.content_hash
    )
    return version, [version, emit(event), *saved(scope, app)]


def _fetched(scope: Scope, app: App, logic: Logic) -> Version:
    version = next_version(app, "fetched", logic)
    version.content_hash = scope.store_document(logic.document)
    # Its author has no rights in this workspace, so every outside read rests on a grant.
    version.granted_reads = [read.name for read in logic.content.contract.reads if read.kind != "input"]
    if app.active is None:
        app.summary = summary_of(logic.content)
    return version
