from tests.harness.apps import CLAIM, TestApp, ok
from tests.harness.receiver import Receiver
from tests.system.faults.flows import flow
from tests.system.faults.trial import done

EVENT = "app.version.activated"
ONCE = {"idempotency-key": "once"}


def webhook(trial, receiver):
    return done(trial.api.post("/v1/webhooks", json={"url": receiver.url, "events": [EVENT]}, headers=ONCE))


def binding(trial, receiver):
    place = {"name": "Ours", "type": "webhook", "config": {"url": receiver.url}}
    destination = done(trial.api.post("/v1/delivery/destinations", json=place, headers=ONCE))
    bound = {"name": "Ours", "signal_filter": {"event_type": EVENT}, "destination_id": destination["id"]}
    return done(trial.api.post("/v1/delivery/bindings", json=bound, headers=ONCE))


def delivery_ids(receiver):
    """A delivery may arrive again, and a receiver then knows it by its id."""
    return {request.headers["x-talonic-delivery-id"] for request in receiver.requests}


@flow
def new_webhook_and_binding(trial):
    with Receiver() as receiver, trial.faulty():
        made, bound = webhook(trial, receiver), binding(trial, receiver)
    assert [each["id"] for each in ok(trial.api.get("/v1/webhooks"))["data"]] == [made["id"]]
    assert [each["id"] for each in ok(trial.api.get("/v1/delivery/bindings"))["data"]] == [bound["id"]]


@flow(also=["workers.relay", "workers.dispatch"])
def sending_to_a_webhook_and_a_destination(trial):
    app = TestApp(trial.api, CLAIM)
    with Receiver() as hook, Receiver() as destination:
        webhook(trial, hook)
        binding(trial, destination)
        with trial.faulty():
            done(app.post("/versions/1/publish"), "not_a_draft")
    assert (len(delivery_ids(hook)), len(delivery_ids(destination))) == (1, 1)
    assert len({request.body for request in hook.requests}) == 1


@flow
def sending_again_after_a_refusal(trial):
    app = TestApp(trial.api, CLAIM)
    with Receiver(503, 204) as receiver:
        made = webhook(trial, receiver)
        ok(app.post("/versions/1/publish"))
        with trial.faulty():
            trial.wait(61)
    [delivery] = ok(trial.api.get(f"/v1/webhooks/{made['id']}/deliveries"))["data"]
    assert (delivery["status"], delivery_ids(receiver)) == ("delivered", {delivery["id"]})
