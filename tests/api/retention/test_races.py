"""Pruning against writers of the same objects. Whatever the order, a kept run verifies afterwards."""

from contextlib import contextmanager
from copy import deepcopy
from itertools import count

import pytest

from decisis.features.pruning import removal
from decisis.store.scope import Scope
from tests.api.retention.expiring import DAY, is_stored, retain, verifies
from tests.harness.apps import LOADS, TestApp, ok

ROWS = [{"id": f"shared-{number}", "quantity": 1} for number in range(5)]
RATES = [{"rate": f"rate-{number}"} for number in range(5)]
CONTENT = deepcopy(LOADS)
CONTENT["contract"]["reads"].append({"name": "rates", "kind": "reference_table", "ref": "rates"})


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    """So that five rows lie in parts of their own, which runs share."""
    for module in ("stored_table", "stored_verdicts", "stored_episode"):
        monkeypatch.setattr(f"decisis.core.ledger.{module}.INLINE_SIZE", 4)
    for module in ("stored_table", "stored_verdicts"):
        monkeypatch.setattr(f"decisis.core.ledger.{module}.CHUNK_SIZE", 3)


class Scene:
    """An expired run, with its own copy of nothing but one remark. Its table is deleted."""

    def __init__(self, stack, travel):
        self.stack, self.travel, self.workspace = stack, travel, stack.workspace()
        self.api = self.workspace.api
        table = self.upload()
        self.app = TestApp.live(self.api, CONTENT)
        self.app.run({"loads": ROWS, "remark": "only-in-the-old"})
        stack.drain()
        ok(self.api.delete(f"/v1/reference-data/{table['id']}"))
        travel(2 * DAY)

    def upload(self):
        return ok(self.api.post("/v1/reference-data", json={"name": "rates", "data": RATES}), 201)

    def run(self):
        return self.app.run({"loads": ROWS})

    def start(self):
        retain(self.stack, self.workspace, self.app, days=1)

    def finish(self):
        self.stack.drain(allow_dead_letters=True)
        for _ in range(3):
            self.stack.sweep(restarted=True)
        assert not ok(self.app.get("/retention"))["removing"]
        assert not is_stored(self.stack, self.workspace, "only-in-the-old")


class Killed(BaseException):
    pass


@contextmanager
def after_each_write(stack, monkeypatch, step):
    ports = stack.local.backend

    def watched(write):
        def call(*arguments):
            result = write(*arguments)
            step()
            return result

        return call

    with monkeypatch.context() as patch:
        for port, name in [
            (ports.table, "commit"),
            *((ports.ledger, n) for n in ("write", "withdraw", "remove")),
        ]:
            patch.setattr(port, name, watched(getattr(port, name)))
        yield


@pytest.mark.parametrize("backend_name", ["embedded"])
def test_a_pruning_that_is_killed_after_any_write_takes_nothing_from_a_run_made_then(
    stack, travel, monkeypatch
):
    def dies_at(last):
        writes = count(1)

        def step():
            if next(writes) == last:
                raise Killed

        return step

    for last in count(1):
        scene = Scene(stack, travel)
        scene.start()
        try:
            with after_each_write(stack, monkeypatch, dies_at(last)):
                stack.drain()
            break
        except Killed:
            stack.lose_messages()
            stack.restart_workers()
        scene.upload()
        run = scene.run()
        scene.finish()
        assert verifies(stack, scene.workspace, run), last
        stack.forget_pending_work()
    assert last > 20
    assert not any(is_stored(stack, scene.workspace, text) for text in ("rate-4", "only-in-the-old"))


@pytest.mark.parametrize("backend_name", ["embedded"])
@pytest.mark.parametrize("paused_after", ["table", "input", "episode", "verdicts"])
def test_a_whole_pruning_between_a_writers_objects_and_its_commit_takes_nothing(
    stack, travel, monkeypatch, paused_after
):
    scene, store, stores = Scene(stack, travel), Scope.store, count(1)
    last = ["table", "input", "episode", "verdicts"].index(paused_after) + 1
    tables = []

    def pausing(scope, parts):
        store(scope, parts)
        if next(stores) == last:
            for table in tables if paused_after == "episode" else ():
                ok(scene.api.delete(table))
            scene.start()
            stack.drain()

    with monkeypatch.context() as patch:
        patch.setattr(Scope, "store", pausing)
        tables.append(f"/v1/reference-data/{scene.upload()['id']}")
        run = scene.run()
    scene.finish()
    assert verifies(stack, scene.workspace, run)


@pytest.mark.parametrize("backend_name", ["embedded"])
def test_a_table_that_is_uploaded_again_just_before_its_withdrawal_stays(stack, travel, monkeypatch):
    scene, withdraw, tables = Scene(stack, travel), removal.withdraw, []

    def after_an_upload(*arguments, **options):
        tables.extend([] if tables else [scene.upload()])
        withdraw(*arguments, **options)

    monkeypatch.setattr(removal, "withdraw", after_an_upload)
    scene.start()
    scene.finish()
    assert ok(scene.api.get(f"/v1/reference-data/{tables[0]['id']}/rows"))["data"] == RATES
