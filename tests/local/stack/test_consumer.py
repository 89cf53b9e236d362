import json
from collections import Counter
from types import SimpleNamespace

import pytest

from decisis.ports.jobs import Message
from decisis.ports.table import Address, Write
from decisis_local.embedded import disk
from decisis_local.embedded.folder import DataFolder
from decisis_local.embedded.jobs import JobRows
from decisis_local.embedded.table import SqliteTable
from decisis_local.stack.consumer import LANE_SHARE, Consumer
from decisis_local.stack.queues import Queue


@pytest.fixture
def folder(tmp_path):
    with DataFolder.open(tmp_path) as opened:
        yield opened


@pytest.fixture
def jobs(folder):
    return JobRows(folder.hasty_database, {})


def offer(jobs, lane, count):
    bodies = ({"timer": "chore", "pk": lane, "sk": str(n), "rev": "1", "lane": lane} for n in range(count))
    jobs.enqueue("WORK", [Message(json.dumps(body), lane) for body in bodies])


def consumer(jobs, threads=1, invoke=lambda _: None, worker=1):
    return Consumer(
        Queue("WORK", SimpleNamespace(name="Worker", invoke=invoke), 1, threads, 5), jobs, worker, 0
    )


def work_off(consumer):
    done = []
    while batches := consumer.turn():
        for batch in batches:
            consumer.work_on(batch)
            done += batch
    return done


def test_a_job_that_is_offered_again_and_again_waits_once(jobs):
    for _ in range(5):
        offer(jobs, "a", 230)
    assert jobs.depths()["WORK"].waiting == 230


def test_lanes_take_turns_and_each_keeps_its_order(jobs):
    for lane, count in (("long", 5), ("short", 2), ("tiny", 1)):
        offer(jobs, lane, count)
    order = [job.lane[0] + job.sk for job in work_off(consumer(jobs))]
    assert order == ["l0", "s0", "t0", "l1", "s1", "l2", "l3", "l4"]
    assert jobs.depths() == {}


def test_a_lane_that_hangs_leaves_room_for_another(jobs):
    offer(jobs, "hanging", 100)
    sender = consumer(jobs, threads=200)
    assert (len(sender.turn()), sender.turn()) == (LANE_SHARE, [])
    offer(jobs, "healthy", 3)
    assert Counter(job.lane for [job] in sender.turn()) == {"healthy": 3}


def test_only_a_dead_workers_jobs_come_back_and_one_that_always_kills_is_given_up(jobs):
    offer(jobs, "a", 2)
    assert consumer(jobs, worker=2).turn()
    for attempts in range(5):
        [[job]] = consumer(jobs).turn()
        assert (job.sk, job.attempts) == ("1", attempts)
        jobs.release(1)
    last = consumer(jobs, invoke=lambda _: pytest.fail("It was started a sixth time."))
    work_off(last)
    assert ([job.sk for job in last.given_up], jobs.depths()["WORK"][:2]) == (["1"], (0, 1))


@pytest.mark.parametrize(("recovery", "revisions"), [(1, {"1", "2"}), (0, {"1"})])
def test_a_record_that_a_dead_worker_had_moved_on_is_taken_up_at_once(folder, jobs, recovery, revisions):
    offer(jobs, "a", 1)
    consumer(jobs).turn()
    moved_on = {"rev": "2", "timer": "chore", "recovery": recovery}
    SqliteTable(folder.database, jobs).commit([Write("Put", Address("a", "0"), moved_on)])
    jobs.release(1)
    assert {job.rev for job in work_off(consumer(jobs))} == revisions


def test_a_full_disk_uses_up_no_attempts(jobs):
    tries = []

    def invoke(event):
        tries.append(event)
        if len(tries) < 20:
            raise disk.full()

    offer(jobs, "a", 1)
    patient = consumer(jobs, invoke=invoke)
    work_off(patient)
    assert (len(tries), list(patient.given_up), jobs.depths()) == (20, [], {})
