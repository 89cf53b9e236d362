import pytest

from tests.api.hosted.publisher import CARD, STRICTER
from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import bus_events, ok, refused
from tests.harness.receiver import Receiver


def revoke_service_key(workspace, app):
    ok(workspace.owner.delete(f"/v1/account/keys/{app.approval['service_key_id']}"))


def test_nothing_but_resume_ends_a_suspension(stack, app, aws_calls):
    for _ in range(2):
        assert ok(app.as_owner("suspend"))["status"] == "suspended"
    assert ok(app.get())["surface"]["url"] is None
    refused(app.post("/enable"), 409, "install_not_ready")
    refused(app.post("/runs", dry_run=True), 409, "install_not_ready")
    assert ok(app.post("/install"))["status"] == "suspended"
    app.change(**STRICTER)
    assert ok(app.as_owner("approve"))["status"] == "suspended"
    refused(app.post("/runs"), 409, "install_not_ready")
    for _ in range(2):
        assert ok(app.as_owner("resume"))["service_key"] is None
    assert app.decision() == "hold"
    stack.drain()
    about = {"app_id": app.id, "app": "hosted-limits"}
    assert bus_events(aws_calls, "app.install.suspended") == [about | {"reason": "suspended_by_workspace"}]
    assert bus_events(aws_calls, "app.install.resumed") == [about]


def test_an_act_that_has_fired_is_not_delivered_during_a_suspension(stack, api, app):
    with Receiver() as receiver:
        add_webhook(api, receiver)
        assert app.decision() == "approve"
        ok(app.as_owner("suspend"))
        stack.drain()
        assert receiver.events("app.action.execute") == []
        ok(app.as_owner("resume"))
        stack.drain()
        assert [each["data"]["act"] for each in receiver.events("app.action.execute")] == ["pay"]


def test_acts_wait_out_a_suspension(stack, app, aws_calls):
    app.change(logic={"cards": [CARD], "key": "string(input.amount)"})  # With a key, acts wait for a fan-out.
    ok(app.as_owner("approve"))
    assert app.decision() == "approve"
    ok(app.as_owner("suspend"))
    stack.drain()
    assert bus_events(aws_calls, "app.action.execute") == []
    ok(app.as_owner("resume"))
    stack.drain()
    assert [each["act"] for each in bus_events(aws_calls, "app.action.execute")] == ["pay"]


def test_suspending_cancels_a_run_that_waits(api, app):
    app.change(mode="external")
    ok(app.as_owner("approve"))
    run = app.post("/runs", input={"amount": 1}).json()
    assert run["status"] == "awaiting_decision"
    ok(app.as_owner("suspend"))
    assert ok(api.get(f"/v1/runs/{run['id']}"))["status"] == "cancelled"


def test_revoking_the_service_key_suspends_and_resuming_makes_a_new_one(stack, workspace, app, aws_calls):
    revoke_service_key(workspace, app)
    refused(app.post("/runs"), 409, "install_not_ready")
    stack.drain()
    assert [each["reason"] for each in bus_events(aws_calls, "app.install.suspended")] == [
        "service_key_revoked"
    ]
    new = stack.client(ok(app.as_owner("resume"))["service_key"])
    refused(app.service.get(app.path), 401)
    revoke_service_key(workspace, app)  # The old key again, as a retry would.
    assert ok(new.get(f"{app.path}/install"))["status"] == "active"


def test_the_service_key_is_replaced_only_when_asked(stack, app):
    assert ok(app.as_owner("rotate-secret"))["service_key"] is None
    ok(app.service.get(app.path))
    rotated = ok(app.as_owner("rotate-secret", service_key=True))
    refused(app.service.get(app.path), 401)
    assert ok(stack.client(rotated["service_key"]).get(f"{app.path}/install"))["status"] == "active"


@pytest.mark.parametrize("path", ["/install", ""], ids=["uninstall", "delete"])
def test_the_end_of_an_install_ends_key_subscription_and_timer(stack, owner, app, endpoint, travel, path):
    app.change(subscriptions=["app.run.completed"], subscriptions_endpoint=endpoint.url)
    ok(app.as_owner("approve"))
    app.decision()
    dropping = {} if path else {"drop_acts": True}
    assert ok(owner.delete(app.path + path, params=dropping)) == {"deleted": True, "id": app.id}
    refused(app.service.get(app.path), 401)
    app.publisher.requests.clear()
    travel(901)
    stack.sweep()
    assert (app.publisher.requests, endpoint.requests) == ([], [])
    assert ok(app.get("/runs"))["total"] == 1


def test_a_new_install_starts_from_nothing(api, owner, app):
    ok(api.delete(f"{app.path}/install"))
    refused(app.get("/install"), 404)
    refused(app.post("/enable"), 409, "install_pending_approval")
    assert ok(owner.get(f"{app.path}/grants"))["data"] == []
    assert ok(app.post("/install"), 201)["refresh_at"]
    refused(app.as_owner("approve"), 409, "slot_unbound")
    ok(app.bind(limits="ours"))
    approval = ok(app.as_owner("approve"))
    for secret in ("service_key", "signing_secret"):
        assert approval[secret] not in (None, app.approval[secret])
    assert app.decision() == "approve"
