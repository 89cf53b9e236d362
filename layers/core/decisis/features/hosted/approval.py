"""An owner's approval: the one step that gives a hosted app rights. It replaces the last approval."""

from decisis import clock
from decisis.core.access import Caller
from decisis.core.content.models import Content
from decisis.core.refusals import Conflict
from decisis.features.apps.catalog import saved
from decisis.features.apps.models import App, Version
from decisis.features.apps.rights import Rights
from decisis.features.apps.versions import VersionNumber
from decisis.features.hosted.credentials import live_key, new_key, new_secret
from decisis.features.hosted.fit import require_fit
from decisis.features.hosted.installing import started
from decisis.features.hosted.models import Hosting, hosting_of, install_of
from decisis.features.hosted.proposal import InstallPlan
from decisis.features.hosted.view import InstallWithSecrets, Secrets, with_secrets
from decisis.features.lifecycle.catching_up import catch_up
from decisis.features.lifecycle.publishing import Override, activated, cleared
from decisis.features.reads.grants import NewGrant, grant
from decisis.features.reads.readers import require_no_cycle
from decisis.features.webhooks import subscriptions
from decisis.store.backend import backend
from decisis.store.reader import Reader
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope


class Approval(Override):
    """`content_hash` and `bindings` repeat what the owner was shown."""

    version: VersionNumber | None = None
    content_hash: str | None = None
    bindings: dict[str, str] | None = None


def approve(scope: Scope, owner: Caller, app: App, given: Approval) -> InstallWithSecrets:
    hosting = hosting_of(scope, app)
    proposal = InstallPlan.of(scope, app, hosting, given.version)
    _require_as_shown(proposal, given)
    _require_bound(proposal)
    version = proposal.version
    warnings = require_fit(scope, proposal)
    warnings += cleared(scope, owner, app, version, given) if version.status == "fetched" else []
    started(app, hosting)
    _put_in_force(scope, owner, app, proposal)
    shown, key = _credentials(scope, app, hosting)
    subscription = _subscription(scope, app, hosting, proposal.content)
    scope.commit(
        hosting, key, Wake(catch_up(app)), *subscription, *_serving(scope, app, version), *saved(scope, app)
    )
    return with_secrets(scope, app, shown, *warnings)


def _require_as_shown(proposal: InstallPlan, given: Approval) -> None:
    if given.content_hash not in (None, proposal.version.content_hash):
        raise Conflict("install_changed", "content_hash: the version to approve has other content now.")
    if given.bindings not in (None, proposal.source_ids):
        raise Conflict("install_changed", "bindings: the slots are bound to other source ids now.")


def _require_bound(proposal: InstallPlan) -> None:
    if slots := proposal.unbound:
        raise Conflict("slot_unbound", f"These slots have no source: {', '.join(slots)}.", slots=slots)


def _put_in_force(reader: Reader, owner: Caller, app: App, proposal: InstallPlan) -> None:
    install = install_of(app)
    install.approved, install.bindings = Rights.asked_by(proposal.content), proposal.source_ids
    install.approved_by, install.approved_at = owner.label, clock.now()
    if install.status == "pending_approval":
        install.status = "active"
    app.enabled = True
    app.grants = [held for held in app.grants if held.ref in install.bindings.values()]
    for binding in proposal.bindings.values():
        grant(reader, app, NewGrant(kind=binding.kind, ref=binding.id))


def _credentials(reader: Reader, app: App, hosting: Hosting) -> tuple[Secrets, Change | None]:
    """The first approval makes them. A later one changes only what the key may do."""
    if hosting.service_key_id is None:
        token, made = new_key(reader, app, hosting)
        return Secrets(service_key=token, signing_secret=new_secret(reader, hosting)), made
    if key := live_key(reader, hosting):
        key.scopes = install_of(app).approved.required_grants
    return Secrets(), key


def _subscription(reader: Reader, app: App, hosting: Hosting, content: Content) -> list[Change]:
    if content.subscriptions_endpoint is None:
        return subscriptions.removed(reader, app.id)
    secret = backend().keys.decrypt(reader.workspace_id, hosting.encrypted_secret or "")
    [subscription] = subscriptions.subscribed(
        reader, app.id, app.slug, content.subscriptions_endpoint, content.subscriptions, secret
    )
    assert isinstance(subscription, subscriptions.Subscription)
    if install_of(app).status == "suspended":
        subscription.status = "paused"
    return [subscription]


def _serving(reader: Reader, app: App, version: Version) -> list[Change | None]:
    if version.status != "published":
        return activated(reader, app, version)
    require_no_cycle(reader, app)  # New bindings alone can close one.
    return []
