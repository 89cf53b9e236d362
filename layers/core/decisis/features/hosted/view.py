"""An install as the API shows it."""

from typing import Literal

from decisis.core.shapes import Failure, Shape
from decisis.features.apps.models import App, InstallStatus
from decisis.features.apps.rights import Rights
from decisis.features.hosted.models import Binding, hosting_of, install_of
from decisis.features.hosted.proposal import InstallPlan
from decisis.features.webhooks.subscriptions import find_subscription
from decisis.store.reader import Reader


class SlotView(Shape):
    slot: str
    kind: str
    description: str | None
    source: Binding | None


class SubscriptionView(Shape):
    endpoint: str
    events: list[str]
    status: Literal["active", "paused", "suspended"]
    failures: int


class InstallView(Shape):
    app_id: str
    status: InstallStatus
    suspended_reason: str | None
    active_version: int | None
    version: int
    """With `content_hash` and `bindings`, what an approval would put in force."""
    content_hash: str
    bindings: dict[str, str]
    slots: list[SlotView]
    needs_approval: bool
    approved: Rights
    approved_bindings: dict[str, str]
    approved_by: str | None
    approved_at: str | None
    service_key_id: str | None
    subscription: SubscriptionView | None
    fetched_at: str
    fetch_error: Failure | None
    refresh_at: str | None


class Secrets(Shape):
    """Each is shown in the answer that made it, and is null in all others."""

    service_key: str | None = None
    signing_secret: str | None = None


class InstallWithSecrets(Secrets, InstallView):
    warnings: list[str]


def install_view(reader: Reader, app: App) -> InstallView:
    hosting, install = hosting_of(reader, app), install_of(app)
    proposal, subscription = InstallPlan.of(reader, app, hosting), find_subscription(reader, app.id)
    slots = [
        SlotView(**each.model_dump(), source=proposal.bindings.get(each.slot))
        for each in proposal.content.requires
    ]
    return InstallView.model_validate(
        hosting.model_dump()
        | install.model_dump()
        | proposal.diff(app).model_dump()
        | {
            "active_version": app.active and app.active.version,
            "slots": slots,
            "approved_bindings": install.bindings,
            "subscription": subscription and subscription.model_dump(),
        }
    )


def with_secrets(reader: Reader, app: App, secrets: Secrets, *warnings: str) -> InstallWithSecrets:
    return InstallWithSecrets(**dict(install_view(reader, app)), **dict(secrets), warnings=list(warnings))
