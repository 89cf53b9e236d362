"""An install's service key and signing secret."""

from decisis.core.shapes import StrictInput
from decisis.features.access.api_keys import find_key
from decisis.features.access.app_tokens import service_key
from decisis.features.access.credentials import Credential, Issued
from decisis.features.apps.models import App
from decisis.features.hosted.models import Hosting, hosting_of, install_of
from decisis.features.hosted.view import InstallWithSecrets, Secrets, with_secrets
from decisis.features.webhooks import signing, subscriptions
from decisis.store.backend import backend
from decisis.store.reader import Reader
from decisis.store.records import Change
from decisis.store.scope import Scope


class Rotation(StrictInput):
    service_key: bool = False
    """Replace the service key too."""


def rotate(scope: Scope, app: App, given: Rotation) -> InstallWithSecrets:
    hosting = hosting_of(scope, app)
    app.require_approved_install()
    secret = new_secret(scope, hosting)
    shown = Secrets(signing_secret=secret)
    changes: list[Change | None] = [*subscriptions.rekeyed(scope, app.id, secret)]
    if given.service_key:
        if old := live_key(scope, hosting):
            old.revoke()
        shown.service_key, new = new_key(scope, app, hosting)
        changes += [old, new]
    scope.commit(hosting, *changes)
    return with_secrets(scope, app, shown)


def live_key(reader: Reader, hosting: Hosting) -> Credential | None:
    key = find_key(reader, hosting.service_key_id) if hosting.service_key_id else None
    return key if key and key.status == "active" else None


def new_key(reader: Reader, app: App, hosting: Hosting) -> Issued:
    scopes = install_of(app).approved.required_grants
    issued = service_key(reader.workspace_id, app.id, f"{app.slug} service key", scopes)
    hosting.service_key_id = issued.credential.id
    return issued


def new_secret(reader: Reader, hosting: Hosting) -> str:
    """It is kept with the install, because a later version may be the first to subscribe."""
    secret = signing.new_secret()
    hosting.encrypted_secret = backend().keys.encrypt(reader.workspace_id, secret)
    return secret
