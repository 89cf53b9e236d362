"""From a real run to a real receiver."""

from contextlib import closing
from datetime import UTC, datetime

from standardwebhooks.webhooks import Webhook

from decisis.features.webhooks.subscriber import WEBHOOK_EVENTS
from tests.api.webhooks.subscribing import (
    ACT,
    TEXT,
    add_binding,
    add_destination,
    add_webhook,
    deliveries,
    hex_hmac,
    ok,
)
from tests.harness.receiver import Receiver, hang
from tests.harness.served import Served

CONTENT = {
    "contract": {
        "reads": [{"name": "lines", "kind": "input", "fields": {"invoice": "text", "amount": "number"}}],
        "acts": [{"name": "pay", "outcome": "passed"}],
    },
    "logic": {
        "subjects": {"from": "lines", "group_by": "invoice"},
        "cards": [{"id": "limit", "sentence": "Hold above 500.", "require": "row.amount <= 500"}],
        "outputs": {"amount": "row.amount"},
    },
    "fallback": "none",
}
APP = "/v1/apps/invoices"


def publish(api, content=CONTENT):
    app = {"slug": "invoices", "display_name": "Invoices", "mode": "rules", "content": content}
    ok(api.post("/v1/apps", json=app), 201)
    ok(api.post(f"{APP}/versions/1/publish"))
    ok(api.post(f"{APP}/enable"))


def run(api, *paid, **options):
    lines = [{"invoice": key, "amount": 100} for key in paid] + [{"invoice": "held", "amount": 900}]
    return ok(api.post(f"{APP}/runs", json={"input": {"lines": lines}, **options}), 201)


def names(receiver):
    return sorted(request.headers["x-talonic-event"] for request in receiver.requests)


def test_a_run_is_announced_acted_on_and_sealed(stack, api, receiver):
    add_webhook(api, receiver, WEBHOOK_EVENTS)
    with Receiver() as archive:
        add_binding(api, add_destination(api, archive), "app.run.sealed", app="invoices")
        publish(api)
        made = run(api, TEXT)
        stack.drain()
    assert names(receiver) == [ACT, "app.run.completed", "app.version.activated"]
    act = receiver.events(ACT)[0]["data"]
    expected = {"run_id": made["id"], "app": "invoices", "version": 1}
    assert act.items() >= (expected | {"act": "pay", "subject_key": TEXT, "outputs": {"amount": 100}}).items()
    assert act["evidence"] and act["rationale"] and act["idempotency_key"]
    [sealed] = [request.json["payload"] for request in archive.requests]
    record = ok(api.get(f"/v1/runs/{made['id']}/record"))["record"]
    expected |= {"status": "completed", "subjects": 2, "record_set_id": record["matrix_hash"]}
    assert sealed.items() >= expected.items()


def test_a_failed_run_is_announced(stack, api, receiver):
    add_webhook(api, receiver, ["app.run.failed", "app.run.completed", ACT])
    table = ok(api.post("/v1/reference-data", json={"name": "rates", "data": [{"lane": "a"}] * 2}), 201)
    rates = {"name": "rates", "kind": "reference_table", "ref": table["id"], "key": "lane"}
    publish(api, CONTENT | {"contract": {"reads": [*CONTENT["contract"]["reads"], rates]}})
    made = run(api, "A")
    stack.drain()
    [event] = receiver.events()
    assert (event["event"], event["data"]["run_id"]) == ("app.run.failed", made["id"])
    assert event["data"]["error"] == made["error"]


def test_dry_runs_replays_and_diffs_send_nothing(stack, api, receiver):
    publish(api)
    add_webhook(api, receiver, WEBHOOK_EVENTS)
    add_binding(api, add_destination(api, receiver), "app.run.sealed")
    run(api, "A")
    stack.drain()
    assert names(receiver) == [ACT, "app.run.completed", "app.run.sealed"]
    receiver.requests.clear()

    run(api, "B", dry_run=True)
    replay = api.post(f"{APP}/replays", json={"versionSelector": "active", "window": {}})
    assert ok(replay)["summary"]["same"] == 1
    lenient = CONTENT["logic"] | {"cards": [CONTENT["logic"]["cards"][0] | {"require": "row.amount <= 5000"}]}
    diff = api.post(f"{APP}/replay/verdict-diff", json={"content": CONTENT | {"logic": lenient}})
    assert ok(diff) and "held" in diff.text
    stack.sweep(restarted=True)
    assert receiver.requests == []


def test_no_workspace_hears_anothers_events(stack, api, receiver):
    other = stack.workspace().api
    with Receiver() as others_receiver:
        for client, own in ((api, receiver), (other, others_receiver)):
            add_webhook(client, own)
            add_binding(client, add_destination(client, own))
            publish(client)
        run(api, "ours")
        run(other, "theirs")
        stack.drain()
    for own, key in ((receiver, "ours"), (others_receiver, "theirs")):
        payloads = [each.json.get("data") or each.json["payload"] for each in own.requests]
        assert [payload["subject_key"] for payload in payloads] == [key, key]


def test_a_server_in_utc_plus_9_killed_twice_loses_no_event(tmp_path, receiver):
    """Killed at the 201, and again when some acts are delivered and others in flight."""
    zone, keys = {"TZ": "JST-9"}, [f"{TEXT} {number}" for number in range(12)]
    with closing(Served(tmp_path / "data", **zone)) as server:
        publish(server.api)
        webhook = add_webhook(server.api, receiver, [ACT, "app.run.completed"])
        receiver.answer(hang)
        run(server.api, *keys)
        server.kill()
        before = len(receiver.requests)
        receiver.answer(*[204] * 4, hang)
        server.restart(**zone)
        receiver.wait_for(before + 5)
        receiver.wait_until(lambda: deliveries(server.api, webhook, status="delivered"))
        server.kill()
        receiver.answer(204)
        server.restart(**zone)
        receiver.wait_until(lambda: len(deliveries(server.api, webhook, status="delivered")) == 13)
        history = deliveries(server.api, webhook)

    once_each = {request.body: request.json for request in receiver.requests}.values()
    assert sorted(event["delivery_id"] for event in once_each) == sorted(each["id"] for each in history)
    assert sorted(event["data"]["subject_key"] for event in once_each if event["event"] == ACT) == sorted(
        keys
    )
    assert any("stopped" in (each["attempts"][0]["error"] or "") for each in history)
    for request in receiver.requests:
        event = Webhook(webhook["secret"]).verify(request.body, request.headers)
        assert request.headers["x-talonic-signature"] == "sha256=" + hex_hmac(webhook["secret"], request.body)
        assert request.headers["x-talonic-timestamp"] == event["timestamp"]
        assert abs(datetime.now(UTC) - datetime.fromisoformat(event["timestamp"])).total_seconds() < 3600
