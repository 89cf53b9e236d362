import time

from decisis import clock
from decisis.features.deciding.size import INLINE_ROWS
from tests.harness.apps import LOADS, TestApp, ok
from tests.harness.receiver import Receiver

ROWS = 5 * INLINE_ROWS


def reached(app, run, *statuses):
    deadline = time.monotonic() + 120
    while (found := ok(app.get(f"/runs/{run['id']}")))["status"] not in statuses:
        assert time.monotonic() < deadline, found
    return found


def test_a_server_killed_in_a_queued_run_ends_it_once_after_its_restart(served):
    app = TestApp.live(served.api, LOADS)
    table = "id,quantity\n" + "".join(f"{row % 3},{row % 3 * 100}\n" for row in range(ROWS))
    with Receiver() as receiver:
        ok(served.api.post("/v1/webhooks", json={"url": receiver.url, "events": ["app.action.execute"]}), 201)
        run = ok(app.run_file(table, idempotency_key="once"), 202)
        assert reached(app, run, "running", "completed")["status"] == "running"

        served.kill()
        killed_at = clock.now()
        served.restart()

        done = reached(app, run, "completed", "failed")
        receiver.wait_until(lambda: len(app.subjects()) == 3 and len(receiver.requests) >= 2)
    assert (done["status"], done["summary"]["passed"], done["summary"]["failed"]) == ("completed", 2, 1)
    assert done["completed_at"] > killed_at
    assert ok(app.run_file(table, idempotency_key="once"))["id"] == run["id"]
    assert ok(app.get("/runs"))["total"] == 1
    journal = ok(served.api.get(f"/v1/runs/{run['id']}/events"))["events"]
    assert [entry["type"] for entry in journal] == ["run.accepted", "episode.frozen", "run.completed"]
    assert ok(served.api.get(f"/v1/runs/{run['id']}/record"))["record"]["journal_head"] == journal[-1]["hash"]
    assert sorted(event["data"]["subject_key"] for event in receiver.events()) == ["0", "1"]
