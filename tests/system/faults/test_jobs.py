"""The sweeper and the relay, and what they ask of AWS."""

import pytest

from decisis.core.refusals import Unavailable
from decisis.ports.table import Write
from decisis.store import outbox
from decisis.store.backend import backend
from decisis.store.records import Remove, Wake
from decisis.store.scope import Scope
from tests.harness.apps import CLAIM, TestApp, bus_events, ok, refused
from tests.harness.aws import aws_error

pytestmark = pytest.mark.aws

KIND = "app.version_fetched"


@pytest.fixture
def scope(workspace):
    return Scope(workspace.id)


def emitted(scope, count):
    events = [outbox.Event(id=str(n), type=KIND, at="2027", data={"n": n}) for n in range(count)]
    scope.commit(*map(Wake, events))
    return events


def announced(aws_calls):
    return sorted(event["n"] for event in bus_events(aws_calls, KIND))


def waiting(scope, events):
    return scope.get_many(outbox.Event, [event.key() for event in events])


def operations(aws_calls, function):
    return [call.operation for call in aws_calls if call.function == function]


def test_a_stalled_dispatcher_is_offered_each_event_ever_less_often(stack, scope, faults, travel, aws_calls):
    faults.deliver("never", "dispatch")
    events = emitted(scope, 3)
    stack.drain()
    offered_at, now = {}, 0
    for minute in (1, 2, 3, 4, 5, 6, 7, 21, 22, 51, 52, 111, 112, 171, 172):
        aws_calls.clear()
        travel(60 * (minute - now))
        now = minute
        stack.sweep()
        if offers := announced(aws_calls):
            offered_at[minute] = offers
    assert offered_at == {minute: [0, 1, 2] for minute in (2, 7, 22, 52, 112, 172)}
    faults.clear()
    stack.sweep(restarted=True)
    assert waiting(scope, events) == []


def test_a_job_still_holds_after_its_timer_was_moved_on(stack, scope, travel):
    [event] = emitted(scope, 1)
    travel(121)
    stack.local.pump.sweep()
    assert [each.revision for each in waiting(scope, [event])] == [event.revision]
    stack.drain()
    assert waiting(scope, [event]) == []


@pytest.mark.parametrize("finishes", [True, False])
def test_the_sweeper_leaves_alone_what_a_worker_wrote_meanwhile(stack, scope, travel, monkeypatch, finishes):
    [event] = emitted(scope, 1)
    address, written = scope.address(event.key()), []

    def worker_is_quicker(_events):
        scope.commit(Remove(event) if finishes else event)
        written.append(backend().table.get(address))

    monkeypatch.setattr(backend().jobs, "publish", worker_is_quicker)
    travel(121)
    stack.local.pump.sweep()
    assert written == [backend().table.get(address)]


def test_a_job_that_could_not_be_sent_stays_due(stack, scope, faults, travel):
    events = emitted(scope, 1)
    stack.lose_messages()
    travel(121)
    faults.fail(service="events")
    with pytest.raises(Unavailable):
        stack.sweep()
    stack.sweep()
    assert waiting(scope, events) == []


def test_the_relay_reads_and_announces_events_in_batches(stack, scope, aws_calls):
    emitted(scope, 23)
    stack.drain()
    assert operations(aws_calls, "workers.relay") == ["BatchGetItem"] + 3 * ["PutEvents"]
    assert announced(aws_calls) == list(range(23))


def test_only_the_entries_that_the_bus_refused_are_sent_again(stack, scope):
    sizes = []

    def refuses_one(call, proceed):
        if call.operation != "PutEvents":
            return proceed()
        sizes.append(len(entries := call.parameters["Entries"]))
        if len(entries) == 1:
            return proceed()
        call.parameters["Entries"] = entries[1:]
        return {"Entries": [{"ErrorCode": "ThrottlingException"}, *proceed()["Entries"]]}

    events = emitted(scope, 4)
    with stack.aws.intercepting(refuses_one):
        stack.drain()
    assert (sizes, waiting(scope, events)) == ([4, 1], [])


def test_an_event_that_cannot_be_read_does_not_hold_up_its_batch(stack, scope):
    events = emitted(scope, 3)
    backend().table.commit([Write("Update", scope.address(events[0].key()), {"doc": "{}", "wake": 0})])
    stack.drain(allow_dead_letters=True)
    assert waiting(scope, events[1:]) == []


@pytest.mark.parametrize("conflicts", [2, 100])
def test_a_write_that_races_another_to_s3_is_tried_again(stack, api, conflicts, monkeypatch):
    monkeypatch.setattr("decisis.aws.ledger.pause", lambda attempt: None)
    app, left = TestApp.live(api, CLAIM), iter(range(conflicts))

    def racing(call, proceed):
        if call.operation == "PutObject" and next(left, None) is not None:
            raise aws_error(call, 409, "ConditionalRequestConflict")
        return proceed()

    with stack.aws.intercepting(racing):
        answer = app.post("/runs", input={"amount": 1})
    if conflicts == 2:
        assert ok(answer, 201)["status"] == "completed"
    else:
        assert refused(answer, 503)["retryable"]
