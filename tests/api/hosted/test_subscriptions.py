import pytest

from tests.api.webhooks.subscribing import ACT, emit_act, hex_hmac
from tests.harness.apps import bus_events, ok, refused

COMPLETED = "app.run.completed"


@pytest.fixture
def subscribed(app, endpoint):
    """Its first version had no subscriptions."""
    app.change(subscriptions=[COMPLETED], subscriptions_endpoint=endpoint.url)
    ok(app.as_owner("approve"))
    return app


def test_events_are_signed_with_the_first_secret_until_it_is_rotated(stack, subscribed, endpoint):
    subscribed.decision()
    stack.drain()
    secrets = [
        subscribed.approval["signing_secret"],
        ok(subscribed.as_owner("rotate-secret"))["signing_secret"],
    ]
    ok(subscribed.as_owner("approve"))
    subscribed.decision()
    stack.drain()
    assert secrets[0] != secrets[1]
    for secret, request in zip(secrets, endpoint.requests, strict=True):
        assert request.headers["x-talonic-signature"] == "sha256=" + hex_hmac(secret, request.body)


def test_a_new_event_or_endpoint_gets_nothing_before_approval(stack, subscribed, endpoint):
    subscribed.change(
        subscriptions=[COMPLETED, "app.action.execute"], subscriptions_endpoint=f"{endpoint.url}/v2"
    )
    assert ok(subscribed.get("/install/diff"))["added"]["subscriptions"] == ["app.action.execute"]
    subscribed.decision()
    stack.drain()
    assert [(each.path, each.json["event"]) for each in endpoint.requests] == [("/", COMPLETED)]


def test_the_subscription_follows_the_active_version(stack, subscribed, endpoint):
    for version, heard in [(1, 0), (2, 1)]:
        ok(subscribed.post(f"/versions/{version}/activate"))
        subscribed.decision()
        stack.drain()
        assert len(endpoint.requests) == heard


def test_failures_suspend_it_and_a_verification_starts_it_again(
    stack, subscribed, endpoint, travel, aws_calls, monkeypatch
):
    monkeypatch.setenv("DECISIS_RETRY_SECONDS", "1")
    endpoint.answer(500)
    for _ in range(5):
        subscribed.decision()
    stack.drain()
    travel(2)
    stack.sweep()
    assert [each["failures"] for each in bus_events(aws_calls, "app.subscription.suspended")] == [5]
    failed = ok(subscribed.as_owner("verify-subscriptions"))
    assert (failed["verified"], failed["status_code"]) == (False, 500)
    assert subscribed.state()["subscription"]["status"] == "suspended"
    endpoint.answer(204)
    assert ok(subscribed.as_owner("verify-subscriptions"))["verified"]
    endpoint.requests.clear()
    subscribed.decision()
    stack.drain()
    assert len(endpoint.events(COMPLETED)) == 1


def test_neither_verification_nor_approval_ends_its_pause(subscribed):
    for step in ("suspend", "verify-subscriptions", "approve"):
        assert ok(subscribed.as_owner(step))["subscription"]["status"] == "paused"
    assert ok(subscribed.as_owner("resume"))["subscription"]["status"] == "active"


def test_without_an_endpoint_there_is_nothing_to_verify(app):
    refused(app.as_owner("verify-subscriptions"), 409, "no_subscriptions")


def test_an_act_that_fired_just_before_a_suspension_arrives_after_it(stack, workspace, app, endpoint):
    app.change(subscriptions=[ACT], subscriptions_endpoint=endpoint.url)
    ok(app.as_owner("approve"))
    emit_act(workspace, app_id=app.id)
    ok(app.as_owner("suspend"))
    stack.drain()
    assert endpoint.requests == []
    ok(app.as_owner("resume"))
    stack.drain()
    assert [each.json["event"] for each in endpoint.requests] == [ACT]
