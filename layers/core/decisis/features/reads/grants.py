"""Content may name a source only if its author may read it, or the app holds a grant for it."""

from decisis import clock
from decisis.core import access
from decisis.core.access import Caller, Tier
from decisis.core.content.models import Content, Read, SourceKind
from decisis.core.refusals import Conflict, Forbidden, NotFound
from decisis.core.shapes import StrictInput
from decisis.features.apps.models import App, ResourceGrant
from decisis.features.datasets.models import NOUNS
from decisis.features.reads.lookup import Resource, find_resource
from decisis.store.reader import Reader

MAX_GRANTS = 200


class NewGrant(StrictInput):
    kind: SourceKind
    ref: str


def check_sources(reader: Reader, author: Caller, app: App, content: Content) -> tuple[list[str], list[str]]:
    """The reads that rest on a grant, and warnings of sources that do not exist yet."""
    granted, warnings = [], []
    for position, read in enumerate(content.contract.reads):
        if read.kind == "input" or (read.kind == "app" and read.ref in (app.id, app.slug)):
            continue
        resource = find_resource(reader, read.kind, app.bound(read.ref or ""))
        if not _may_read(author, read, resource):
            require_grant(app, read, resource, f"contract.reads[{position}]")
            granted.append(read.name)
        elif resource is None:
            warnings.append(f"contract.reads[{position}]: there is no {NOUNS[read.kind]} '{read.ref}' yet.")
    return granted, warnings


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
