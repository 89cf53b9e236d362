import time

import pytest

from tests.api.webhooks.subscribing import (
    ACT,
    TEXT,
    add_binding,
    add_destination,
    add_webhook,
    dead_letters,
    emit_act,
    hex_hmac,
    ok,
    spend_all_retries,
)
from tests.harness.receiver import Receiver


def test_a_binding_sends_its_envelope_signed_with_the_time(stack, workspace, api, receiver):
    destination = add_destination(api, receiver, {"Authorization": "Bearer erp"})
    binding = add_binding(api, destination)
    emit_act(workspace)
    stack.drain()
    [request] = receiver.requests
    [item] = ok(api.get("/v1/delivery/items"))["items"]
    signature = dict(part.split("=") for part in request.headers["x-talonic-signature"].split(","))
    assert signature["v1"] == hex_hmac(
        destination["signing_secret"], f"{signature['t']}.".encode() + request.body
    )
    assert abs(int(signature["t"]) - time.time()) < 300
    assert request.headers["authorization"] == "Bearer erp"
    assert request.json["payload"]["subject_key"] == TEXT
    assert request.json["event"] == {
        "event_type": ACT,
        "event_id": item["event_id"],
        "binding_id": binding["id"],
        "idempotency_key": item["id"],
        "attempt": 1,
        "delivered_at": item["attempts"][0]["at"],
    }


def test_attempts_count_on_through_a_replay_under_one_key(stack, workspace, api, receiver, travel):
    receiver.answer(*[500] * 6, 204)
    add_binding(api, add_destination(api, receiver))
    emit_act(workspace)
    spend_all_retries(stack, travel)
    [dead] = dead_letters(api)
    ok(api.post(f"/v1/delivery/dlq/{dead['id']}/replay"))
    spend_all_retries(stack, travel)
    sent = [
        (each.json["event"]["attempt"], each.json["event"]["idempotency_key"]) for each in receiver.requests
    ]
    assert sent == [(attempt, dead["id"]) for attempt in range(1, 8)]


def test_match_is_equality_on_every_key_named(stack, workspace, api, receiver):
    destination = add_destination(api, receiver)
    matching = [{}, {"app": "invoices", "act": "pay"}, {"version": 1.0}, {"subject_key": TEXT}]
    others = [{"app": "invoices", "act": "hold"}, {"version": True}, {"version": "1"}, {"subject_key": None}]
    ids = [add_binding(api, destination, **match)["id"] for match in matching + others]
    add_binding(api, destination, "app.run.sealed")
    emit_act(workspace)
    stack.drain()
    assert sorted(each.json["event"]["binding_id"] for each in receiver.requests) == ids[:4]


def test_items_are_filtered_and_counted_without_webhooks(stack, workspace, api, receiver):
    add_webhook(api, receiver)
    healthy = add_binding(api, add_destination(api, receiver))
    with Receiver(500) as failing:
        add_binding(api, add_destination(api, failing), act="hold")
        for act in ("pay", "hold", "pay"):
            emit_act(workspace, act=act)
        stack.drain()

    def listed(**query):
        answer = ok(api.get("/v1/delivery/items", params=query))
        return len(answer["items"]), answer["total"]

    assert [listed(), listed(limit=2, offset=3), listed(status="pending")] == [(4, 4), (1, 4), (1, 1)]
    assert listed(binding_id=healthy["id"]) == (3, 3)


def test_bindings_and_destinations_are_changed_and_deleted_in_order(api, receiver):
    first, second = add_destination(api, receiver), add_destination(api, receiver)
    path = f"/v1/delivery/bindings/{add_binding(api, first, act='pay')['id']}"
    assert ok(api.delete(f"/v1/delivery/destinations/{first['id']}"), 409)["reason"] == "destination_in_use"
    edit = {"destination_id": second["id"], "signal_filter": {"event_type": "app.run.sealed", "match": {}}}
    changed = ok(api.put(path, json=edit))
    assert changed.items() >= (edit | {"name": "Pay"}).items()
    assert [ok(api.get(path))] == ok(api.get("/v1/delivery/bindings"))["data"] == [changed]
    ok(api.delete(f"/v1/delivery/destinations/{first['id']}"))
    assert ok(api.put(path, json={"destination_id": first["id"]}), 422)["message"].startswith(
        "destination_id:"
    )
    ok(api.delete(path))
    assert api.get(path).status_code == 404
    assert [each["id"] for each in ok(api.get("/v1/delivery/destinations"))["data"]] == [second["id"]]


def test_headers_survive_an_edit_but_never_move_to_another_host(stack, workspace, api, receiver):
    destination = add_destination(api, receiver, {"X-Token": "t"})
    path = f"/v1/delivery/destinations/{destination['id']}"
    add_binding(api, destination)
    ok(
        api.put(
            path,
            json={"name": "New", "config": {"url": f"{receiver.url}/v2"}, "signing_secret": "new-secret"},
        )
    )
    assert ok(api.get(path)).items() >= {"name": "New", "header_names": ["X-Token"]}.items()
    with Receiver() as elsewhere:
        refused = ok(api.put(path, json={"config": {"url": elsewhere.url}}), 422)
    emit_act(workspace)
    stack.drain()
    [request] = receiver.requests
    at, signature = request.headers["x-talonic-signature"].removeprefix("t=").split(",v1=")
    assert refused["message"].startswith("config.headers:")
    assert (request.path, request.headers["x-token"]) == ("/v2", "t")
    assert signature == hex_hmac("new-secret", f"{at}.".encode() + request.body)


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({"X-A": "one\r\nX-B: two"}, "printable ASCII"),
        ({"X A": "b"}, "not a header's name"),
        ({"HOST": "b"}, "set by Decisis"),
        ({"x-talonic-signature": "b"}, "set by Decisis"),
        ({"X-A": "b" * 4096}, "4,096 bytes"),
    ],
)
def test_headers_that_cannot_be_sent_are_refused(api, receiver, headers, cause):
    body = {"name": "ERP", "type": "webhook", "config": {"url": receiver.url, "headers": headers}}
    message = ok(api.post("/v1/delivery/destinations", json=body), 422)["message"]
    assert message.startswith("config.headers:") and cause in message


def test_a_binding_that_could_never_send_is_refused(stack, api, receiver):
    def refusal(destination, **signal_filter):
        body = {"name": "Pay", "signal_filter": signal_filter, "destination_id": destination["id"]}
        return ok(api.post("/v1/delivery/bindings", json=body), 422)["message"]

    own, foreign = add_destination(api, receiver), add_destination(stack.workspace().api, receiver)
    assert "Did you mean 'decision'?" in refusal(own, event_type=ACT, match={"decison": "approve"})
    assert refusal(own, event_type="run.sealed").startswith("signal_filter.event_type:")
    assert refusal(foreign, event_type=ACT).startswith("destination_id:")
