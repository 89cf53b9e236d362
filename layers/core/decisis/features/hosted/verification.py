"""Trying an install's endpoint. One that answers is again sent events, if failures had suspended it."""

from decisis.core.refusals import Conflict
from decisis.features.apps.models import App
from decisis.features.hosted.models import approved_install
from decisis.features.hosted.view import SubscriptionView
from decisis.features.webhooks.deliveries import Result
from decisis.features.webhooks.subscriptions import find_subscription, verify
from decisis.store.scope import Scope


class Verification(Result):
    verified: bool
    subscription: SubscriptionView


def verify_subscription(scope: Scope, app: App) -> Verification:
    approved_install(app)
    subscription = find_subscription(scope, app.id)
    if subscription is None:
        raise Conflict("no_subscriptions", "This install has no approved subscriptions_endpoint.")
    result = verify(scope, subscription)
    if result.succeeded and subscription.status == "suspended":
        subscription.status, subscription.failures = "active", 0
        scope.commit(subscription)
    shown = SubscriptionView.model_validate(subscription.model_dump())
    return Verification(**result.model_dump(), verified=result.succeeded, subscription=shown)
