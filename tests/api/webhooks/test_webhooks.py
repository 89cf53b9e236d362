import pytest

from decisis.features.webhooks import subscriber
from tests.api.webhooks.subscribing import (
    ACT,
    add_destination,
    add_webhook,
    deliveries,
    emit_act,
    hex_hmac,
    ok,
)


def test_a_webhook_is_created_read_changed_and_deleted(api, receiver):
    created = add_webhook(api, receiver, [ACT, ACT])
    path = f"/v1/webhooks/{created['id']}"
    assert created.pop("secret").startswith("whsec_")
    assert (created["url"], created["events"], created["is_active"]) == (receiver.url, [ACT], True)
    assert ok(api.get(path)) == created
    changed = ok(api.patch(path, json={"events": ["app.run.failed"], "is_active": False}))
    assert (changed["url"], changed["events"], changed["is_active"]) == (
        receiver.url,
        ["app.run.failed"],
        False,
    )
    assert ok(api.get("/v1/webhooks"))["data"] == [changed]
    assert ok(api.delete(path)) == {"deleted": True, "id": created["id"]}
    assert api.get(path).status_code == 404


def test_secrets_are_neither_stored_shown_nor_logged(
    stack, workspace, api, receiver, aws_calls, capfd, caplog
):
    secret = "a-secret-of-my-own"
    webhook = add_webhook(api, receiver, secret=secret)
    destination = add_destination(api, receiver, {"Authorization": f"Bearer {secret}"}, signing_secret=secret)
    emit_act(workspace)
    stack.drain()
    shown = [webhook, destination, deliveries(api, webhook), api.get("/v1/delivery/destinations").text]
    stored = [call.parameters for call in aws_calls if call.service != "kms"]
    assert len(receiver.requests) == 1
    assert secret not in repr([shown, stored, capfd.readouterr(), caplog.text])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"events": ["app.run.sealed"]}, "events[0]: app.run.sealed is sent by Delivery only"),
        ({"events": [ACT, "app.run.complete"]}, "Did you mean 'app.run.completed'?"),
        ({"events": []}, "events: "),
        ({"url": "nowhere"}, "url: should start with https://"),
        ({"secret": "short"}, "secret: "),
    ],
)
def test_a_wrong_webhook_is_refused_at_its_place(api, receiver, fields, message):
    webhook = add_webhook(api, receiver)
    created = api.post("/v1/webhooks", json={"url": receiver.url, "events": [ACT]} | fields)
    assert message in ok(created, 422)["message"]
    assert message in ok(api.patch(f"/v1/webhooks/{webhook['id']}", json=fields), 422)["message"]
    assert [each["updated_at"] for each in ok(api.get("/v1/webhooks"))["data"]] == [webhook["updated_at"]]


def test_the_guard_holds_when_saving_and_again_when_sending(stack, workspace, api, receiver, monkeypatch):
    webhook = add_webhook(api, receiver)
    monkeypatch.setenv("DECISIS_ALLOWED_NETWORKS", "")
    refused = ok(api.post("/v1/webhooks", json={"url": receiver.url, "events": [ACT]}), 422)
    emit_act(workspace)
    stack.drain()
    assert refused["reason"] == "address_not_allowed"
    assert "not a public address" in deliveries(api, webhook)[0]["last_error"]
    assert receiver.requests == []


def test_the_list_of_events_leaves_out_the_one_for_delivery(api):
    offered = {each["event"]: each["description"] for each in ok(api.get("/v1/webhooks/events"))["data"]}
    assert len(offered) == 13 and all(offered.values())
    assert ACT in offered and "app.run.sealed" not in offered


def test_a_webhook_gets_only_its_events_while_it_is_active(stack, workspace, api, receiver):
    add_webhook(api, receiver, ["app.run.failed"])
    add_webhook(api, receiver, is_active=False)
    emit_act(workspace)
    add_webhook(api, receiver)  # Made after the event, though before its dispatch.
    stack.drain()
    assert receiver.requests == []


def test_a_retry_uses_the_new_url_and_secret(stack, workspace, api, receiver, travel):
    receiver.answer(500, 204)
    webhook = add_webhook(api, receiver)
    emit_act(workspace)
    stack.drain()
    edit = {"url": f"{receiver.url}/new", "secret": "the-new-secret"}
    ok(api.patch(f"/v1/webhooks/{webhook['id']}", json=edit))
    travel(61)
    stack.sweep()
    retry = receiver.requests[1]
    assert retry.path == "/new"
    assert retry.headers["x-talonic-signature"] == "sha256=" + hex_hmac("the-new-secret", retry.body)


def test_lists_come_a_page_at_a_time(stack, workspace, api, receiver):
    webhook = add_webhook(api, receiver)
    for key in "abc":
        emit_act(workspace, subject_key=key)
    stack.drain()
    first = ok(api.get(f"/v1/webhooks/{webhook['id']}/deliveries?limit=2"))
    rest = deliveries(api, webhook, cursor=first["pagination"]["next_cursor"])
    subjects = {event["delivery_id"]: event["data"]["subject_key"] for event in receiver.events()}
    assert [subjects[each["id"]] for each in first["data"] + rest] == ["c", "b", "a"]
    assert deliveries(api, webhook, status="dead") == []


def test_the_limit_on_webhooks_is_named(api, receiver, monkeypatch):
    monkeypatch.setattr(subscriber, "MAX_OF_A_KIND", 1)
    add_webhook(api, receiver)
    refused = ok(api.post("/v1/webhooks", json={"url": receiver.url, "events": [ACT]}), 409)
    assert (refused["reason"], "at most 1 webhook" in refused["message"]) == ("limit_reached", True)


def test_another_workspace_finds_nothing(stack, workspace, api, receiver, monkeypatch):
    monkeypatch.setenv("DECISIS_RETRY_SECONDS", ",")
    receiver.answer(500)
    webhook, other = add_webhook(api, receiver), stack.workspace().api
    emit_act(workspace)
    stack.drain()
    path, [dead] = f"/v1/webhooks/{webhook['id']}", deliveries(api, webhook, status="dead")
    answers = [
        other.get(path),
        other.patch(path, json={}),
        other.delete(path),
        other.get(f"{path}/deliveries"),
    ]
    answers += [
        other.post(f"{each}/{dead['id']}/replay") for each in (f"{path}/deliveries", "/v1/delivery/dlq")
    ]
    assert [answer.status_code for answer in answers] == [404] * 6
    assert ok(other.get("/v1/webhooks"))["data"] == ok(other.get("/v1/delivery/dlq"))["data"] == []
