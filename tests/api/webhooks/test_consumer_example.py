import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from decisis.features.webhooks.signing import new_secret
from tests.api.webhooks.subscribing import TEXT, add_webhook, deliveries, emit_act, ok

CONSUMER = Path(__file__).parents[3] / "examples/consumer/consumer.py"
SECRET = new_secret()


@contextmanager
def consumer(folder):
    environment = os.environ | {"WEBHOOK_SECRET": SECRET, "PYTHONUTF8": "1"}
    command = [sys.executable, CONSUMER, "--port", "0"]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    ) as child:
        try:
            running = SimpleNamespace(url=child.stdout.readline().split()[-1])
            yield running
        finally:
            child.kill()
        running.printed = child.stdout.read().splitlines()


def test_the_consumer_handles_an_act_once_and_refuses_a_wrong_signature(stack, workspace, api, tmp_path):
    with consumer(tmp_path) as first:
        webhooks = [add_webhook(api, first, secret=secret) for secret in (SECRET, SECRET, new_secret())]
        emit_act(workspace)
        stack.drain()
    assert first.printed == [f"app.action.execute invoices pay {TEXT}"]
    assert [deliveries(api, each)[0]["attempts"][0]["status_code"] for each in webhooks] == [204, 204, 401]

    path, [delivery] = f"/v1/webhooks/{webhooks[0]['id']}", deliveries(api, webhooks[0])
    with consumer(tmp_path) as restarted:
        ok(api.patch(path, json={"url": restarted.url}))
        ok(api.post(f"{path}/deliveries/{delivery['id']}/replay"))
        stack.drain()
    assert restarted.printed == []
    assert [each["status_code"] for each in deliveries(api, webhooks[0])[0]["attempts"]] == [204, 204]
