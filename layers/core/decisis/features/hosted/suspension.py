"""Stopping an approved install and starting it again. Each change of state sends one event."""

from typing import Literal

from decisis.features.access.credentials import Credential
from decisis.features.apps.catalog import find_app, saved
from decisis.features.apps.models import App
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import InstallResumed, InstallSuspended
from decisis.features.hosted.credentials import live_key, new_key
from decisis.features.hosted.models import approved_install, hosting_of
from decisis.features.hosted.view import InstallWithSecrets, Secrets, with_secrets
from decisis.features.lifecycle.catching_up import catch_up
from decisis.features.lifecycle.switch import cancel_waiting_runs
from decisis.features.webhooks import subscriptions
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope

Reason = Literal["suspended_by_workspace", "service_key_revoked"]


def revoke_key(scope: Scope, key: Credential) -> None:
    """Revoke a key of any kind. An install's service key takes the install with it."""
    app = find_app(scope, key.app_id) if key.status == "active" else None
    key.revoke()
    if app and app.install:
        suspend(scope, app, "service_key_revoked", key)
    else:
        scope.commit(key)


def resume(scope: Scope, app: App) -> InstallWithSecrets:
    """An install whose key was revoked gets a new one."""
    hosting, install = hosting_of(scope, app), approved_install(app)
    token, key = (None, None) if live_key(scope, hosting) else new_key(scope, app, hosting)
    event = emit(InstallResumed(app_id=app.id, app=app.slug)) if install.status == "suspended" else None
    install.status, install.suspended_reason = "active", None
    scope.commit(
        hosting, key, Wake(catch_up(app)), event, *subscriptions.resumed(scope, app.id), *saved(scope, app)
    )
    return with_secrets(scope, app, Secrets(service_key=token))


def suspend(scope: Scope, app: App, reason: Reason, *along: Change) -> None:
    install, changes = approved_install(app), list(along)
    if install.status == "active":
        install.status, install.suspended_reason = "suspended", reason
        notice = InstallSuspended(app_id=app.id, app=app.slug, reason=reason)
        changes += [emit(notice), *subscriptions.paused(scope, app.id)]
    scope.commit(*changes, *saved(scope, app))
    cancel_waiting_runs(scope, app)
