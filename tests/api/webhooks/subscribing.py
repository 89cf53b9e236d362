"""Subscribers made through the API, and events put straight into the outbox."""

import hashlib
import hmac
from decimal import Decimal

from decisis.features.events.outbox import emit
from decisis.features.events.payloads import ActionExecute, DecidedBy
from decisis.store.scope import Scope

ACT = "app.action.execute"
APP_ID = "80afca3e-0000-4000-8000-000000000001"
TEXT = "Größe ✓ 📦"
RETRY_SECONDS = [60, 300, 1800, 14400]


def ok(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json()


def add_webhook(api, receiver, events=(ACT,), **fields):
    return ok(api.post("/v1/webhooks", json={"url": receiver.url, "events": list(events), **fields}), 201)


def add_destination(api, receiver, headers=None, **fields):
    config = {"url": receiver.url} | ({"headers": headers} if headers else {})
    body = {"name": "ERP", "type": "webhook", "config": config, **fields}
    return ok(api.post("/v1/delivery/destinations", json=body), 201)


def add_binding(api, destination, event_type=ACT, **match):
    signal_filter = {"event_type": event_type} | ({"match": match} if match else {})
    body = {"name": "Pay", "signal_filter": signal_filter, "destination_id": destination["id"]}
    return ok(api.post("/v1/delivery/bindings", json=body), 201)


def deliveries(api, webhook, **query):
    return ok(api.get(f"/v1/webhooks/{webhook['id']}/deliveries", params=query))["data"]


def dead_letters(api):
    return ok(api.get("/v1/delivery/dlq"))["data"]


def emit_act(workspace, **fields):
    payload = ActionExecute(
        app_id=APP_ID,
        app="invoices",
        run_id="run-1",
        version=1,
        act="pay",
        subject_key=TEXT,
        decision="approve",
        outputs={"total": Decimal("12345678901234567890.10")},
        decided_by=DecidedBy(type="rules", label="Rules"),
        evidence=[],
        rationale="Every card passed.",
        idempotency_key="key-1",
    )
    Scope(workspace.id).commit(emit(payload.model_copy(update=fields)))


def spend_all_retries(stack, travel):
    stack.drain()
    for seconds in RETRY_SECONDS:
        travel(seconds + 1)
        stack.sweep()


def hex_hmac(secret, data):
    return hmac.new(secret.encode(), data, hashlib.sha256).hexdigest()
