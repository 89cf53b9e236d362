import json
from datetime import datetime
from decimal import Decimal
from itertools import count

import pytest
from standardwebhooks.webhooks import Webhook

from decisis.features.webhooks import sending
from decisis_local.stack.consumer import LANE_SHARE
from tests.api.webhooks.subscribing import (
    RETRY_SECONDS,
    TEXT,
    add_binding,
    add_destination,
    add_webhook,
    dead_letters,
    deliveries,
    emit_act,
    hex_hmac,
    ok,
    spend_all_retries,
)
from tests.harness.receiver import Receiver, drip, endless, hang, reply


@pytest.mark.parametrize(
    ("secret", "standard_key"),
    [
        ("whsec_MDEyMzQ1Njc4OWFiY2RlZg==", b"0123456789abcdef"),
        ("my own sécret", "my own sécret".encode()),
        ("whsec_short", b"whsec_short"),
    ],
)
def test_a_secret_of_any_form_gives_both_signatures(stack, workspace, api, receiver, secret, standard_key):
    add_webhook(api, receiver, secret=secret)
    emit_act(workspace)
    stack.drain()
    [request] = receiver.requests
    assert request.headers["x-talonic-signature"] == "sha256=" + hex_hmac(secret, request.body)
    assert Webhook(standard_key).verify(request.body, request.headers)["data"]["subject_key"] == TEXT
    assert request.json["data"]["outputs"] == {"total": Decimal("12345678901234567890.10")}


def test_a_503_then_a_204_is_two_attempts_with_one_id_and_body(stack, workspace, api, receiver, travel):
    receiver.answer(503, 204)
    webhook = add_webhook(api, receiver)
    emit_act(workspace)
    spend_all_retries(stack, travel)
    first, second = receiver.requests
    [delivery] = deliveries(api, webhook)
    assert first.body == second.body
    assert first.headers["webhook-id"] == second.headers["x-talonic-delivery-id"] == delivery["id"]
    assert [(each["attempt"], each["status_code"]) for each in delivery["attempts"]] == [(1, 503), (2, 204)]
    assert (delivery["status"], delivery["last_error"], dead_letters(api)) == ("delivered", None, [])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (500, "answered 500"),
        (reply(302, location="/elsewhere"), "Redirects are not followed"),
        (endless, "limit of 1 MB"),
        (hang, "limit of 0.1 s"),
        (drip(b"HTTP/1.1 200 OK\r\n\r\n"), "limit of 0.1 s"),
    ],
    ids=["fails", "redirects", "answers endlessly", "hangs", "drips"],
)
def test_a_bad_receiver_is_retried_on_schedule_given_up_and_replayed(
    stack, workspace, api, receiver, travel, monkeypatch, answer, cause
):
    receiver.answer(answer)
    webhook = add_webhook(api, receiver)
    with monkeypatch.context() as patch:
        patch.setattr(sending, "ATTEMPT_SECONDS", 0.1 if "0.1" in cause else 30)
        emit_act(workspace)
        stack.drain()
        for made, seconds in enumerate(RETRY_SECONDS, 1):
            travel(seconds - 20)
            stack.sweep()
            assert len(deliveries(api, webhook)[0]["attempts"]) == made
            travel(21)
            stack.sweep()
    travel(86_400)
    stack.sweep()
    [dead] = dead_letters(api)
    assert len(dead["attempts"]) == 5 and all(cause in each["error"] for each in dead["attempts"])

    receiver.answer(204)
    assert ok(api.post(f"/v1/delivery/dlq/{dead['id']}/replay")) == {"replayed": True}
    stack.drain()
    replayed = receiver.requests[-1]
    assert Webhook(webhook["secret"]).verify(replayed.body, replayed.headers)["delivery_id"] == dead["id"]
    assert {(each.path, each.body) for each in receiver.requests} == {("/", replayed.body)}
    assert (deliveries(api, webhook)[0]["status"], dead_letters(api)) == ("delivered", [])
    assert api.post(f"/v1/delivery/dlq/{dead['id']}/replay").status_code == 404


def test_a_receiver_that_hangs_does_not_hold_up_a_healthy_one(stack, workspace, api, receiver):
    with stack.pumping(), Receiver(hang) as hanging:
        stuck = add_webhook(api, hanging)
        add_webhook(api, receiver)
        for key in range(40):
            emit_act(workspace, subject_key=str(key))
        receiver.wait_for(40)
        hanging.wait_for(LANE_SHARE)
        attempts = [attempt for each in deliveries(api, stuck) for attempt in each["attempts"]]
        assert [attempt["duration_ms"] for attempt in attempts] == [None] * LANE_SHARE


def test_a_dead_letter_is_counted_for_the_alarm(stack, workspace, api, receiver, travel, monkeypatch, capsys):
    monkeypatch.setenv("POWERTOOLS_METRICS_DISABLED", "false")
    receiver.answer(500)
    add_webhook(api, receiver)
    emit_act(workspace)
    spend_all_retries(stack, travel)
    [metric] = [json.loads(line) for line in capsys.readouterr().out.splitlines() if '"_aws"' in line]
    [declared] = metric["_aws"]["CloudWatchMetrics"]
    assert (declared["Namespace"], metric["service"], metric["DeadLetters"]) == ("Decisis", "decisis", [1])


def test_a_replay_skips_the_wait_and_can_repeat_a_success(stack, workspace, api, receiver):
    receiver.answer(500, 204)
    webhook, other = add_webhook(api, receiver), add_webhook(api, receiver, is_active=False)
    emit_act(workspace)
    stack.drain()
    [waiting] = deliveries(api, webhook)
    times = [datetime.fromisoformat(at) for at in (waiting["attempts"][0]["at"], waiting["next_attempt_at"])]
    assert 60 <= (times[1] - times[0]).total_seconds() < 120
    assert api.post(f"/v1/webhooks/{other['id']}/deliveries/{waiting['id']}/replay").status_code == 404
    for sent in (2, 3):
        for _ in range(2):
            ok(api.post(f"/v1/webhooks/{webhook['id']}/deliveries/{waiting['id']}/replay"))
        stack.drain()
        assert len(receiver.requests) == sent


@pytest.mark.parametrize(
    ("method", "cause", "replay"),
    [("PATCH", "not active", "subscriber_paused"), ("DELETE", "deleted", "subscriber_deleted")],
)
def test_a_retry_for_a_webhook_that_was_turned_off_becomes_a_dead_letter(
    stack, workspace, api, receiver, travel, method, cause, replay
):
    receiver.answer(500)
    webhook = add_webhook(api, receiver)
    emit_act(workspace)
    stack.drain()
    ok(api.request(method, f"/v1/webhooks/{webhook['id']}", json={"is_active": False}))
    spend_all_retries(stack, travel)
    [dead] = dead_letters(api)
    assert cause in dead["last_error"] and len(dead["attempts"]) == len(receiver.requests) == 1
    assert api.post(f"/v1/delivery/dlq/{dead['id']}/replay").json()["reason"] == replay


def test_a_delivered_event_stays_delivered_when_its_paused_webhook_is_asked_to_send_it_again(
    stack, workspace, api, receiver
):
    webhook = add_webhook(api, receiver)
    emit_act(workspace, subject_key="INV-1")
    stack.drain()
    ok(api.patch(f"/v1/webhooks/{webhook['id']}", json={"is_active": False}))
    [sent] = deliveries(api, webhook)
    refusal = ok(api.post(f"/v1/webhooks/{webhook['id']}/deliveries/{sent['id']}/replay"), 409)
    stack.drain()

    assert "The webhook is not active" in refusal["message"]
    assert (sent["app"], sent["run_id"], sent["subject_key"]) == ("invoices", "run-1", "INV-1")
    payload = json.loads(receiver.requests[0].body)["data"]
    assert ok(api.get(f"/v1/delivery/items/{sent['id']}")) == sent | {
        "payload": payload,
        "status": "delivered",
    }


def test_doubled_messages_send_once(stack, workspace, api, receiver, faults):
    add_webhook(api, receiver)
    faults.deliver("twice")
    emit_act(workspace)
    stack.drain()
    assert len(receiver.requests) == 1


def test_of_two_senders_that_read_the_same_job_one_sends(stack, workspace, api, receiver, faults):
    add_webhook(api, receiver)
    faults.deliver("twice", "send")
    overtaken = []

    def let_the_twin_go_first(call, proceed):
        if call.operation == "Decrypt" and not overtaken:
            overtaken.append(call)
            stack.drain()
        return proceed()

    emit_act(workspace)
    with stack.aws.intercepting(let_the_twin_go_first):
        stack.drain()
    assert overtaken and len(receiver.requests) == 1


@pytest.mark.parametrize("worker", ["relay", "dispatch", "send"])
def test_a_lost_message_is_made_again(stack, workspace, api, receiver, faults, travel, worker):
    add_webhook(api, receiver)
    faults.deliver("never", worker)
    emit_act(workspace)
    stack.drain()
    assert receiver.requests == []
    faults.clear()
    travel(301)
    stack.sweep()
    assert len(receiver.requests) == 1


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("worker", ["relay", "dispatch", "send"])
def test_whichever_call_fails_the_event_arrives_under_one_id(
    stack, workspace, api, receiver, faults, travel, worker, after
):
    webhook = add_webhook(api, receiver)
    for nth in count(1):
        receiver.requests.clear()
        fault = faults.fail(nth, after=after, function=f"workers.{worker}")
        emit_act(workspace)
        stack.drain()
        faults.clear()
        travel(301)
        stack.sweep()
        assert len({request.body for request in receiver.requests}) == 1
        if not fault.fired:
            break
    assert nth > 3
    assert [each["status"] for each in deliveries(api, webhook)] == ["delivered"] * nth


def test_more_subscribers_than_fit_a_commit_each_get_one_through_a_fault(
    stack, workspace, api, receiver, faults
):
    destination = add_destination(api, receiver)
    bindings = [add_binding(api, destination)["id"] for _ in range(40)]
    fault = faults.fail(2, function="workers.dispatch", writes=True)
    emit_act(workspace)
    stack.drain()
    assert fault.fired
    assert sorted(each.json["event"]["binding_id"] for each in receiver.requests) == bindings


def test_an_event_too_large_for_the_bus_arrives_whole(stack, workspace, api, receiver):
    add_webhook(api, receiver)
    emit_act(workspace, rationale="ü" * 300_000)
    stack.drain()
    assert receiver.events()[0]["data"]["rationale"] == "ü" * 300_000
