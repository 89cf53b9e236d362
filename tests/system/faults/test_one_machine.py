"""A real server under load, while its processes are killed, its disk fills, or it is copied."""

import json
import random
import resource
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from decisis import clock
from decisis.core.proof.verification import verify
from decisis.features.deciding.intake import PICK_UP_SECONDS
from decisis.ports.table import Address, Contended, Write
from decisis.store.keys import TIMER_SHARDS
from decisis_local.cli.main import main
from decisis_local.cli.remote import Remote
from decisis_local.embedded.folder import DataFolder
from decisis_local.embedded.jobs import JobRows
from decisis_local.embedded.table import SqliteTable
from tests.harness.apps import ok
from tests.harness.receiver import Receiver
from tests.harness.served import Served, wait_until_dead
from tests.harness.stack import EmbeddedStack
from tests.system.faults.payments import Payments


@pytest.fixture
def served(tmp_path):
    with closing(Served(tmp_path / "data", "--workers", "1")) as server:
        yield server


@pytest.fixture
def payments(served):
    with Receiver() as receiver:
        yield Payments(served, receiver)


@pytest.fixture
def rounds(request):
    return 12 if request.config.getoption("full_faults", False) else 1


def answers_requests(process):
    return any(each.status == psutil.CONN_LISTEN for each in process.net_connections())


def hasten_requests_that_broke_off(served):
    """A run whose request could not finish it waits a minute and a half for the sweeper."""
    with closing(DataFolder(served.data)) as folder:
        table = SqliteTable(folder.database, JobRows(folder.hasty_database, {}))
        for shard in range(TIMER_SHARDS):
            for item in table.due(str(shard), clock.later(PICK_UP_SECONDS)):
                address = Address(item["pk"], item["sk"])
                if item["timer"] == "run":
                    with suppress(Contended):
                        table.commit([Write("Update", address, {"due_at": clock.now()}, True, item["rev"])])


def test_killed_workers_are_replaced_and_their_jobs_go_on_without_a_restart(served, payments, rounds):
    chance = random.Random(1)
    for _ in range(rounds):
        with payments.flowing():
            payments.wait_for_more()
            workers = [each for each in served.children if not answers_requests(each)]
            assert len(workers) >= 3
            for worker in chance.sample(workers, len(workers)):
                time.sleep(chance.uniform(0, 0.3))
                worker.kill()
                wait_until_dead(worker)
        payments.check()


def test_a_killed_server_loses_nothing_and_pays_nothing_twice(served, payments, rounds):
    chance = random.Random(2)
    for _ in range(rounds):
        with payments.flowing():
            payments.wait_for_more()
            time.sleep(chance.uniform(0, 0.3))
            [front] = filter(answers_requests, served.children)
            front.kill()
            owed = len(payments.owed)
            payments.receiver.wait_until(lambda owed=owed: len(payments.owed) > owed + 3)
            time.sleep(chance.uniform(0, 0.5))
            served.restart()
        payments.check()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux sets another process's limits.")
def test_a_full_disk_is_a_retryable_503_and_all_goes_on_when_it_has_room(served, payments, rounds):
    def allow_files_of(size):
        for child in served.children:
            child.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    chance, processes = random.Random(3), served.children
    for _ in range(rounds):
        payments.refusals.clear()
        with payments.flowing():
            payments.wait_for_more()
            time.sleep(chance.uniform(0, 0.5))
            allow_files_of(0)
            payments.receiver.wait_until(lambda: len(payments.refusals) > 30)
            assert ok(payments.claims.get("/runs"))["runs"]
            allow_files_of(resource.RLIM_INFINITY)
        hasten_requests_that_broke_off(served)
        payments.check()
        assert {answer.json()["reason"] for answer in payments.refusals} == {"storage_full"}
    assert served.children == processes


def test_a_backup_under_load_opens_verifies_and_finishes_its_work(served, payments, tmp_path, capsys):
    with payments.flowing():
        payments.receiver.wait_until(lambda: len(payments.owed) > 10)
        before = dict(payments.owed)
        with pytest.raises(SystemExit, match="0"):
            main(["backup", "--data", str(served.data), str(tmp_path / "copy"), "--json"])
    payments.check()
    keys, credentials = ok(served.api.get("/v1/signing-keys")), served.credentials
    assert served.terminate() == 0
    assert json.loads(capsys.readouterr().out)["objects"] > len(before)

    with EmbeddedStack.open(tmp_path / "copy") as copy:
        copy.local.jobs.release()
        copy.sweep(restarted=True)
        owner, remote = copy.client(credentials.owner_session), Remote(copy.url, credentials.api_key)
        pages = [owner.get(f"{app.path}/runs?limit=200") for app in (payments.claims, payments.loads)]
        runs = {run["id"] for page in pages for run in ok(page)["runs"]}
        assert before.keys() <= runs
        assert all(verify(remote.bundle(run), keys).decided_again for run in runs)
        acted = ok(owner.get(f"{payments.loads.path}/subjects/summary"))["acted"]
    assert acted == sum(len(payments.owed[run]) for run in runs if payments.owed[run] != [None])
