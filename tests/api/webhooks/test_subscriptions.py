import pytest
from standardwebhooks.webhooks import Webhook

from decisis.features.events.outbox import emit
from decisis.features.events.payloads import InstallSuspended
from decisis.features.webhooks import subscriptions
from decisis.features.webhooks.signing import new_secret
from decisis.store.scope import Scope
from tests.api.webhooks.subscribing import ACT, APP_ID, add_webhook, emit_act, hex_hmac, spend_all_retries
from tests.harness.receiver import Receiver

SECRET = new_secret()


@pytest.fixture
def scope(workspace, receiver):
    scope = Scope(workspace.id)
    events = [ACT, "app.install.suspended"]
    scope.commit(*subscriptions.subscribed(scope, APP_ID, "invoices", receiver.url, events, SECRET))
    return scope


def state(scope):
    subscription = subscriptions.find_subscription(scope, APP_ID)
    return subscription.status, subscription.failures


def test_an_app_hears_only_its_own_events_signed_like_a_webhook(stack, workspace, scope, receiver):
    emit_act(workspace, app_id="another")
    emit_act(workspace)
    stack.drain()
    [request] = receiver.requests
    assert Webhook(SECRET).verify(request.body, request.headers)["data"]["app_id"] == APP_ID
    assert request.headers["x-talonic-signature"] == "sha256=" + hex_hmac(SECRET, request.body)


def test_five_failed_deliveries_in_a_row_suspend_it_until_resumed(
    stack, workspace, api, scope, receiver, travel
):
    def deliver(times, status):
        receiver.answer(status)
        for _ in range(times):
            emit_act(workspace)
        spend_all_retries(stack, travel)
        return state(scope)

    with Receiver() as operator:
        add_webhook(api, operator, ["app.subscription.suspended"])
        assert [deliver(1, 500), deliver(1, 204)] == [("active", 1), ("active", 0)]
        assert [deliver(4, 500), deliver(2, 500)] == [("active", 4), ("suspended", 5)]
    notice = {"app_id": APP_ID, "app": "invoices", "endpoint": receiver.url, "failures": 5}
    assert [event["data"] for event in operator.events()] == [notice]
    receiver.requests.clear()
    assert (deliver(1, 204), receiver.requests) == (("suspended", 5), [])
    scope.commit(*subscriptions.resumed(scope, APP_ID))
    assert (deliver(1, 204), len(receiver.requests)) == (("active", 0), 1)


def test_a_paused_app_hears_only_that_it_is_paused(stack, workspace, scope, receiver):
    notice = InstallSuspended(app_id=APP_ID, app="invoices", reason="suspended")
    scope.commit(*subscriptions.paused(scope, APP_ID), emit(notice))
    emit_act(workspace)
    stack.drain()
    assert [event["event"] for event in receiver.events()] == ["app.install.suspended"]


def test_it_can_be_rekeyed_moved_and_removed(stack, workspace, scope, receiver):
    scope.commit(*subscriptions.rekeyed(scope, APP_ID, "the-second-secret"))
    scope.commit(*subscriptions.subscribed(scope, APP_ID, "invoices", f"{receiver.url}/v2", [ACT], None))
    for _ in range(2):
        emit_act(workspace)
        stack.drain()
        scope.commit(*subscriptions.removed(scope, APP_ID))
    [request] = receiver.requests
    assert request.path == "/v2"
    assert request.headers["x-talonic-signature"] == "sha256=" + hex_hmac("the-second-secret", request.body)
    assert subscriptions.resumed(scope, APP_ID) == []


def test_a_verification_is_signed_and_says_how_it_went(scope, receiver):
    receiver.answer(500, 200)
    subscription = subscriptions.find_subscription(scope, APP_ID)
    results = [subscriptions.verify(scope, subscription) for _ in range(2)]
    assert [(each.status_code, each.succeeded) for each in results] == [(500, False), (200, True)]
    request = receiver.requests[1]
    assert Webhook(SECRET).verify(request.body, request.headers)["event"] == "app.subscription.verify"
    assert state(scope) == ("active", 0)
