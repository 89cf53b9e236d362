import threading
from types import SimpleNamespace

from tests.harness.moto_stack.backlog import Backlog, Message
from tests.harness.moto_stack.pump import Pump


def worker(invoke):
    return SimpleNamespace(name="Worker", invoke=invoke)


def filled(backlog, ids, group=None):
    for each in ids:
        backlog.put(Message(each, {"messageId": each}, group))
    return backlog


def test_only_failed_messages_come_again_and_end_as_dead_letters():
    batches = []

    def invoke(event):
        batches.append([record["messageId"] for record in event["Records"]])
        if len(batches) == 1:
            raise RuntimeError("The whole batch fails.")
        return {"batchItemFailures": [{"itemIdentifier": "b"}]}

    backlog = filled(Backlog(worker(invoke), batch_size=10, concurrency=1, max_attempts=3), "abc")
    while batch := backlog.take():
        backlog.deliver(batch, retry_after=0)

    assert batches == [["a", "b", "c"], ["a", "b", "c"], ["b"]]
    assert [message.id for message in backlog.dead_letters] == ["b"]


def test_a_group_in_flight_leaves_room_for_another():
    backlog = filled(Backlog(worker(None), 1, 200, 1), map(str, range(100)), group="hanging")
    in_flight = list(iter(backlog.take, []))
    filled(backlog, ["healthy"], group="other")
    assert len(in_flight) == 16
    assert [message.id for message in backlog.take()] == ["healthy"]


def test_deliveries_that_hang_do_not_hold_up_a_later_one():
    healthy_arrived = threading.Event()

    def invoke(event):
        if event["Records"][0]["messageId"] == "healthy":
            healthy_arrived.set()
        healthy_arrived.wait(30)

    backlog = filled(Backlog(worker(invoke), 1, 200, 1), [*"abcdefgh", "healthy"])
    with Pump([backlog], worker(lambda _event: None)).running(restarted=False):
        assert healthy_arrived.wait(20)


def test_the_sweeper_hears_of_a_restart_until_it_has_dealt_with_it(monkeypatch):
    monkeypatch.setattr("tests.harness.moto_stack.pump.SWEEP_SECONDS", 0.01)
    details, done = [], threading.Event()

    def sweep(event):
        details.append(event["detail"])
        if len(details) == 1:
            raise RuntimeError("The first sweep fails.")
        if len(details) == 3:
            done.set()

    with Pump([], worker(sweep)).running(restarted=True):
        assert done.wait(20)
    assert details[:3] == [{"restarted": True}, {"restarted": True}, {}]
