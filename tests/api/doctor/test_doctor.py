import json

import pytest

from decisis_local.cli.main import main
from decisis_local.doctor import checks
from tests.harness.apps import ok
from tests.harness.model import ScriptedModel
from tests.harness.receiver import Receiver

ALWAYS = ["api", "signing", "upload", "queued run", "backtest", "export", "log"]


class Clock:
    """In place of `time`: while the doctor waits, the stack does its background work, if it is working."""

    def __init__(self, stack):
        self.stack, self.now, self.working = stack, 0, True

    def monotonic(self):
        return self.now

    def sleep(self, _seconds):
        self.now += 60
        if self.working:
            self.stack.drain(allow_dead_letters=True)
            self.stack.sweep(restarted=True, allow_dead_letters=True)


@pytest.fixture
def clock(stack, monkeypatch):
    monkeypatch.setattr(checks, "time", Clock(stack))
    return checks.time


@pytest.fixture
def doctor(stack, workspace, clock, monkeypatch, capsys):
    monkeypatch.setenv("DECISIS_URL", stack.url)
    monkeypatch.setenv("DECISIS_API_KEY", workspace.api_key)
    monkeypatch.setattr("decisis.outbound.model.PAUSES", (0, 0))

    def run(*arguments, code=0):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main(["doctor", "--json", *arguments])
        printed = capsys.readouterr()
        assert exit.value.code == code, printed
        report = json.loads(printed.out[printed.out.index('{\n  "healthy"') :])
        assert report["healthy"] == (code == 0)
        return {each["check"]: each for each in report["checks"]}

    return run


def having(status, found):
    return [name for name, each in found.items() if each["status"] == status]


def test_a_sound_installation_passes_and_an_owner_is_left_with_nothing(
    doctor, stack, workspace, api, monkeypatch
):
    monkeypatch.setenv("DECISIS_API_KEY", stack.session(workspace.owner_email))
    with Receiver(200) as receiver, ScriptedModel({"require": "total > 0"}) as model:
        model.configure(monkeypatch)
        found = doctor("--webhook", receiver.url)
        assert [each["payload"]["app"] for each in receiver.events()] == ["decisis-doctor"]
    assert having("ok", found) == [*ALWAYS, "model", "webhook", "clean-up"]
    assert "total > 0" in found["model"]["message"]
    assert ok(api.get("/v1/apps"))["apps"] == []
    assert "decisis doctor" not in api.get("/v1/delivery/destinations").text
    assert "decisis doctor" not in api.get("/v1/delivery/bindings").text


def test_with_a_key_one_disabled_app_stays_and_serves_again(doctor, api):
    for _ in range(2):
        found = doctor()
        assert (having("ok", found), having("skipped", found)) == (
            [*ALWAYS, "clean-up"],
            ["model", "webhook"],
        )
    [app] = ok(api.get("/v1/apps"))["apps"]
    assert (app["slug"], app["enabled"]) == ("decisis-doctor", False)
    assert ok(api.get("/v1/apps/decisis-doctor/logic"))["draft"] is None


def test_workers_that_do_nothing_are_named_and_no_work_is_left_waiting(doctor, clock, stack, api):
    clock.working = False
    with Receiver(200) as receiver:
        found = doctor("--webhook", receiver.url, code=1)
    assert having("broken", found) == ["queued run", "backtest", "log", "webhook"]
    assert "had not ended after 180 s" in found["queued run"]["message"]
    assert "decisis doctor" not in api.get("/v1/delivery/destinations").text
    [backtest] = ok(api.get("/v1/apps/decisis-doctor/backtests"))["data"]
    assert backtest["status"] == "cancelled"


def test_a_failing_model_and_a_failing_receiver_are_named(doctor, monkeypatch):
    with Receiver(500) as receiver, ScriptedModel(401) as model:
        model.configure(monkeypatch)
        found = doctor("--webhook", receiver.url, code=1)
    assert having("broken", found) == ["model", "webhook"]
    assert ("401" in found["model"]["message"], "500" in found["webhook"]["message"]) == (True, True)


def test_a_sealing_key_that_cannot_sign_is_named_and_the_rest_is_still_tried(doctor, faults, api):
    faults.throttle(service="kms", operation="Sign")
    found = doctor(code=1)
    assert having("broken", found) == ["signing", "clean-up"]  # Cancelling the stuck run seals it too.
    assert having("ok", found) == ["api", "upload", "queued run"]
    assert ok(api.get("/v1/apps/decisis-doctor"))["enabled"] is False


def test_a_wrong_key_stops_at_once(doctor, monkeypatch):
    monkeypatch.setenv("DECISIS_API_KEY", "wrong")
    found = doctor(code=1)
    assert (having("broken", found), having("ok", found)) == (["api"], [])


def test_someone_elses_app_of_that_name_is_left_alone(doctor, api):
    before = ok(api.post("/v1/apps", json={"slug": "decisis-doctor", "display_name": "Ours"}), 201)
    assert "left alone" in doctor(code=1)["api"]["message"]
    assert ok(api.get("/v1/apps/decisis-doctor")) == before
