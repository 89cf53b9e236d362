"""Content may name a source only if its author may read it, or the app holds a grant for it."""

from collections.abc import Iterator

from decisis import clock
from decisis.core import access
from decisis.core.access import Caller, Tier
from decisis.core.content.models import Content, Read, SourceKind
from decisis.core.refusals import Conflict, Forbidden, NotFound
from decisis.core.shapes import StrictInput
from decisis.features.apps.entry import short_id
from decisis.features.apps.models import App, ResourceGrant
from decisis.features.datasets.models import NOUNS
from decisis.features.reads.lookup import Resource, find_resource
from decisis.store.reader import Reader

MAX_GRANTS = 200


class NewGrant(StrictInput):
    kind: SourceKind
    ref: str


def check_sources(reader: Reader, author: Caller, app: App, content: Content) -> list[str]:
    """The names of the reads that rest on a grant."""
    granted = []
    for place, read, resource in _outside_reads(reader, app, content):
        if not _may_read(author, read, resource):
            require_grant(app, read, resource, place)
            granted.append(read.name)
    return granted


def missing_sources(reader: Reader, app: App, content: Content) -> Iterator[str]:
    """Each would fail every run. A hosted app's slots are checked by its approval."""
    for place, read, resource in _outside_reads(reader, app, content) if app.manifest_url is None else ():
        if resource is None:
            yield f"{place}: there is no {NOUNS[read.kind]} '{read.ref}' yet."
        elif read.version and read.version > resource.version:
            yield f"{place}: the {NOUNS[read.kind]} '{resource.name}' has no version {read.version} yet."


def is_own(app: App, read: Read) -> bool:
    return read.kind == "app" and app.bound(read.ref or "") in (app.id, app.slug, short_id(app.id))


def _outside_reads(reader: Reader, app: App, content: Content) -> Iterator[tuple[str, Read, Resource | None]]:
    for position, read in enumerate(content.contract.reads):
        if read.kind != "input" and not is_own(app, read):
            yield (
                f"contract.reads[{position}]",
                read,
                find_resource(reader, read.kind, app.bound(read.ref or "")),
            )


def require_grant(app: App, read: Read, resource: Resource | None, place: str) -> None:
    if resource is None or not app.holds_grant(read.kind, resource.id):
        message = f"{place}: a workspace owner must grant this app the {NOUNS[read.kind]} '{read.ref}'."
        raise Forbidden("resource_grant_required", message, kind=read.kind, ref=read.ref)


def grant(reader: Reader, app: App, given: NewGrant) -> ResourceGrant:
    """Give the app a grant, or find the one that it holds. The caller saves the app."""
    resource = find_resource(reader, given.kind, given.ref)
    if resource is None:
        raise NotFound(f"No such {NOUNS[given.kind]}.")
    if not app.holds_grant(resource.kind, resource.id):
        if len(app.grants) >= MAX_GRANTS:
            raise Conflict("too_many_grants", f"An app holds at most {MAX_GRANTS} grants.")
        made = ResourceGrant(
            id=clock.new_id(), kind=resource.kind, ref=resource.id, name=resource.name, created_at=clock.now()
        )
        app.grants.append(made)
    return next(held for held in app.grants if held.ref == resource.id)


def revoke(app: App, grant_id: str) -> None:
    if all(held.id != grant_id for held in app.grants):
        raise NotFound("No such grant.")
    app.grants = [held for held in app.grants if held.id != grant_id]


def _may_read(author: Caller, read: Read, resource: Resource | None) -> bool:
    if read.kind == "app":
        return access.may(author, Tier.READ, resource.id if resource else read.ref)
    return read.kind != "database" and access.may(author, Tier.READ)
