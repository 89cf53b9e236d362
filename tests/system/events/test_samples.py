"""Each file of events/ goes through its function, with live ids in place of the sample's."""

import json
import re
from pathlib import Path

import pytest

from decisis import clock
from decisis.core import codec
from decisis.features.events.payloads import PAYLOADS
from decisis.features.webhooks.deliveries import Delivery
from decisis.store import keys
from decisis.store.outbox import Event
from decisis.store.scope import Scope
from decisis_local.stack.functions import functions_of
from tests.api.webhooks.subscribing import add_binding, add_destination, add_webhook, emit_act
from tests.harness.receiver import Receiver

pytestmark = pytest.mark.aws

ROOT = Path(__file__).parents[3]
WORKSPACE = "019b5630-1a2b-7c3d-8e4f-5a6b7c8d9e0f"
REVISION = "0123456789abcdef"
DELIVERY = "2b7e4c19-6d30-5f8a-a4c2-91e0d5b3f768"


def sample(name, replacements=None):
    text = (ROOT / "events" / f"{name}.json").read_text(encoding="utf-8")
    for old, new in (replacements or {}).items():
        text = text.replace(old, new)
    return text


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture(scope="module")
def invoke(process_stack):
    functions = {each.handler: each for each in functions_of(process_stack.local.template).values()}
    return lambda module, text: functions[f"decisis_functions.{module}.handler"].invoke(json.loads(text))


def test_the_api_request_is_answered(invoke, workspace, api, receiver):
    webhook = add_webhook(api, receiver)
    answer = invoke("webhooks.list_webhooks", sample("api-request", {WORKSPACE: workspace.id}))
    listed = json.loads(answer["body"])
    assert ([each["id"] for each in listed["data"]], listed["pagination"]["limit"]) == ([webhook["id"]], 10)


def test_the_authorizer_request_is_admitted(invoke, workspace):
    answer = invoke("authorizer", sample("authorizer-request", {"YOUR_API_KEY": workspace.api_key}))
    admission = json.loads(answer["context"]["admission"])
    assert (admission["caller"]["workspace_id"], admission["refused"]) == (workspace.id, None)


def test_the_stream_record_is_relayed(invoke, stack, workspace, api, receiver):
    add_webhook(api, receiver, ["app.install.resumed"])
    stored = json.loads(json.loads(sample("stream-record"))["Records"][0]["dynamodb"]["NewImage"]["doc"]["S"])
    event = Event(**stored | {"at": clock.now()})
    Scope(workspace.id).commit(event)
    invoke("workers.relay", sample("stream-record", {WORKSPACE: workspace.id, REVISION: event.revision}))
    stack.drain()
    assert [each["data"] for each in receiver.events()] == [stored["data"]]


def test_the_schedule_finds_what_was_lost(invoke, stack, workspace, api, receiver, travel):
    add_webhook(api, receiver)
    emit_act(workspace)
    stack.lose_messages()
    travel(300)
    invoke("workers.sweeper", sample("schedule"))
    stack.drain()
    assert len(receiver.requests) == 1


def test_the_queue_job_is_sent(invoke, stack, workspace, api, receiver, faults):
    webhook = add_webhook(api, receiver)
    faults.deliver("never", "send")
    emit_act(workspace)
    stack.drain()
    [delivery] = Scope(workspace.id).listed(Delivery, keys.deliveries(webhook["id"]))
    live = {WORKSPACE: workspace.id, DELIVERY: delivery.id, REVISION: delivery.revision}
    assert invoke("workers.send", sample("queue-job", live)) == {"batchItemFailures": []}
    assert [each["delivery_id"] for each in receiver.events()] == [delivery.id]


@pytest.mark.parametrize("name", PAYLOADS)
def test_each_bus_event_fits_its_model_and_is_dispatched(invoke, stack, workspace, api, receiver, name):
    add_binding(api, add_destination(api, receiver), name)
    on_the_bus = codec.decode_stored(sample(f"bus/{name}"))
    detail = on_the_bus["detail"]
    assert PAYLOADS[name].model_validate(detail["data"]).model_dump() == detail["data"]
    event = Event(id=detail["event_id"], type=on_the_bus["detail-type"], at=clock.now(), data=detail["data"])
    Scope(workspace.id).commit(event)
    queued = json.loads(sample("queue-job"))
    queued["Records"][0]["body"] = sample(f"bus/{name}", {WORKSPACE: workspace.id, REVISION: event.revision})
    invoke("workers.dispatch", json.dumps(queued))
    stack.drain()
    assert [request.json["payload"] for request in receiver.requests] == [detail["data"]]


def test_no_sample_is_without_a_test():
    folder = ROOT / "events"
    found = {path.relative_to(folder).as_posix().removesuffix(".json") for path in folder.rglob("*.json")}
    tested = {"api-request", "authorizer-request", "stream-record", "schedule", "queue-job"}
    assert found == tested | {f"bus/{name}" for name in PAYLOADS}


@pytest.mark.parametrize("name", PAYLOADS)
def test_the_manuals_example_has_exactly_the_models_fields(name):
    manual = (ROOT / "docs/events.md").read_text(encoding="utf-8")
    [text] = re.findall(rf"### `{re.escape(name)}`\n[^#]*?```json\n(.*?)```", manual, re.DOTALL)
    example = codec.decode_stored(text)
    assert PAYLOADS[name].model_validate(example, strict=True).model_dump() == example
