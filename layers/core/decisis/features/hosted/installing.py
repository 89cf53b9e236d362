"""Starting an install, proposing sources for its slots, and ending it. None of this gives the app a right."""

from pydantic import Field

from decisis.core.content.models import Name, SourceKind
from decisis.core.refusals import Invalid
from decisis.core.shapes import StrictInput, suggestion
from decisis.features.access.app_tokens import revoked_service_key
from decisis.features.apps.catalog import saved
from decisis.features.apps.models import App, Install
from decisis.features.datasets.models import NOUNS
from decisis.features.hosted.models import Binding, Hosting, hosting_of
from decisis.features.hosted.proposal import InstallPlan
from decisis.features.lifecycle.switch import disable
from decisis.features.reads.lookup import find_resource
from decisis.features.webhooks import subscriptions
from decisis.store.reader import Reader
from decisis.store.records import Change, Remove
from decisis.store.scope import Scope


class Bindings(StrictInput):
    bindings: dict[Name, Name | None] = Field(default_factory=dict)
    """A source's id or name for each slot. Null opens a slot again, and a slot that is left out stays."""


def install(scope: Scope, app: App, given: Bindings) -> None:
    hosting = hosting_of(scope, app)
    kinds = _slot_kinds(scope, app, hosting)
    for slot, ref in given.bindings.items():
        if slot not in kinds:
            hint = suggestion(slot, list(kinds))
            raise Invalid("unknown_slot", f"bindings.{slot}: the app requires no such slot.{hint}")
        hosting.proposed.pop(slot, None)
        if ref is not None:
            hosting.proposed[slot] = _binding(scope, slot, kinds[slot], ref)
    started(app, hosting)
    scope.commit(hosting, *saved(scope, app))


def started(app: App, hosting: Hosting) -> Install:
    """The app's install, made if it has none. The caller commits both records."""
    app.install = app.install or Install()
    if hosting.refresh_at is None:
        hosting.keep_refreshing()
    return app.install


def uninstall(scope: Scope, app: App) -> None:
    """The app stays in the catalog with its history, as it was before its install."""
    hosting = hosting_of(scope, app)
    ended = _ended(scope, hosting)
    app.install, app.grants = None, []
    hosting.proposed = {}
    hosting.refresh_at = hosting.service_key_id = hosting.encrypted_secret = None
    disable(scope, app, hosting, *ended)


def unhosted(reader: Reader, app: App) -> list[Change | None]:
    """What must go with an app that is deleted."""
    if app.manifest_url is None:
        return []
    hosting = hosting_of(reader, app)
    return [Remove(hosting), *_ended(reader, hosting)]


def _ended(reader: Reader, hosting: Hosting) -> list[Change | None]:
    key = revoked_service_key(reader, hosting.service_key_id) if hosting.service_key_id else None
    return [key, *subscriptions.removed(reader, hosting.app_id)]


def _slot_kinds(reader: Reader, app: App, hosting: Hosting) -> dict[str, SourceKind]:
    """The active version's slots can be bound too, so that a waiting version need not be taken for it."""
    waiting = InstallPlan.of(reader, app, hosting).content.requires
    return {each["slot"]: each["kind"] for each in app.summary.requires} | {
        each.slot: each.kind for each in waiting
    }


def _binding(reader: Reader, slot: str, kind: SourceKind, ref: str) -> Binding:
    if resource := find_resource(reader, kind, ref):
        return Binding(kind=kind, id=resource.id, name=resource.name)
    raise Invalid("source_not_found", f"bindings.{slot}: there is no {NOUNS[kind]} '{ref}'.")
