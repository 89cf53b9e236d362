import os
import re
import subprocess
from datetime import datetime
from pathlib import Path

from tests.harness.apps import CLAIM, LOADS, TestApp, ok, varied
from tests.harness.commands import path_with_decisis

EXAMPLE = Path(__file__).resolve().parents[3] / "examples/freight_audit"


def following(**keys):
    content = varied(LOADS, triggers={"data_product": True}) | keys
    content["contract"]["reads"] = [{"name": "loads", "kind": "data_product", "ref": "weekly"}]
    return content


def publish_data(api, *keys, first=False):
    body = {"name": "weekly", "data": [{"id": key, "quantity": 1} for key in keys]}
    ok(api.post("/v1/data-products" if first else "/v1/data-products/weekly/versions", json=body), 201)


def test_each_version_makes_one_run_of_its_own_rows_however_often_it_is_delivered(api, stack, faults, travel):
    app, deaf, disabled = (
        TestApp.live(api, following()),
        TestApp.live(api, following(triggers={})),
        TestApp.live(api, following()),
    )
    ok(disabled.post("/disable"))
    faults.deliver("twice")
    faults.fail(2, after=True, function="workers.work", writes=True)
    publish_data(api, "a", first=True)
    publish_data(api, "b", "c")
    for _ in range(2):
        stack.sweep()
        travel(1000)
    runs = ok(app.get("/runs"))["runs"]
    assert sorted((run["trigger"], run["summary"]["subjects"]) for run in runs) == [
        ("data_product", 1),
        ("data_product", 2),
    ]
    assert ok(deaf.get("/runs"))["total"] == ok(disabled.get("/runs"))["total"] == 0


def test_data_published_before_the_floor_triggers_nothing(api, stack, travel):
    app = TestApp.live(api, following())
    publish_data(api, "old", first=True)
    travel(1)
    assert ok(app.post("/trigger-floor"))["trigger_floor_at"]
    publish_data(api, "new")
    stack.drain()
    assert list(app.subjects()) == ["new"]


def test_a_schedule_runs_at_its_local_time_once_and_only_while_enabled(api, stack, travel, faults):
    schedule = {"cron": "30 9 * * *", "timezone": "Asia/Tokyo"}
    app = TestApp.live(
        api, varied(CLAIM, cards=[{"id": "a", "require": "true"}], triggers={"schedule": schedule})
    )
    faults.deliver("twice")
    now = datetime.fromisoformat(ok(app.get())["updated_at"])
    until = (now.replace(hour=0, minute=30, second=0, microsecond=0) - now).total_seconds() % 86_400

    def runs_after(seconds):
        travel(seconds)
        stack.sweep()
        return ok(app.get("/runs", status="completed"))["total"]

    assert [runs_after(seconds) for seconds in (until - 60, 120, 120, 3 * 86_400)] == [0, 1, 1, 2]
    ok(app.post("/disable"))
    assert runs_after(86_400) == 2


def test_the_freight_audit_does_what_its_readme_says(workspace, stack, travel, tmp_path):
    readme = (EXAMPLE / "README.md").read_text(encoding="utf-8")
    settings = {"DECISIS_URL": stack.url, "DECISIS_API_KEY": workspace.api_key}
    script = re.search(r"```sh\n(.*?)```", readme, re.DOTALL)[1]
    subprocess.run(
        ["bash", "-ec", script],
        cwd=EXAMPLE,
        env=os.environ | path_with_decisis(tmp_path) | settings,
        check=True,
    )
    for _ in range(2):
        stack.sweep()
        travel(5)
    subjects = ok(workspace.api.get("/v1/apps/freight-audit/subjects"))["data"]
    assert {each["subject_key"]: each["outcome"] for each in subjects} == dict(
        re.findall(r"\| (F-\d+) \| (\w+)", readme)
    )
    assert [each["subject_key"] for each in subjects if each["review_id"]] == ["F-104", "F-105"]
