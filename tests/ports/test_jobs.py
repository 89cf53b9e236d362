"""A record of a made-up kind goes to the work queue, whose worker is replaced by one that takes notes."""

import uuid

import pytest

from decisis import clock
from decisis.edge.worker import worker
from decisis.ports.table import Contended
from decisis.store.keys import Key
from decisis.store.records import Record, Remove, Timer, Wake
from decisis.store.scope import Scope


class Chore(Record):
    name: str
    at: str

    def key(self):
        return Key(f"chore#{self.name}", "chore")

    def timer(self):
        return Timer("chore", self.at, recovery=True, lane="chores")


def chore(name):
    return Chore(name=name, at=clock.later(60))


@pytest.fixture
def scope(stack):
    return Scope(str(uuid.uuid4()))


@pytest.fixture
def done(monkeypatch):
    names = []

    def handle(job):
        if found := job.record(Chore):
            names.append((found.name, job.lane))
            if found.name == "hopeless" or (found.name == "flaky" and len(names) == 1):
                raise RuntimeError("The chore fails.")
            job.scope.commit(Remove(found))

    monkeypatch.setattr("decisis_functions.workers.work.handler", worker(handle))
    return names


def test_only_a_woken_record_is_worked_on_before_its_time(stack, scope, done, travel):
    scope.commit(Wake(chore("woken")), chore("timed"))
    stack.sweep()
    assert done == [("woken", "chores")]
    travel(61)
    stack.sweep()
    assert done == [("woken", "chores"), ("timed", "chores")]


def test_a_refused_transaction_makes_no_job(stack, scope, done):
    scope.commit(chore("taken"))
    with pytest.raises(Contended):
        scope.commit(Wake(chore("new")), Wake(chore("taken")))
    assert not stack.deliver_a_round()


def test_a_job_for_an_older_revision_does_nothing(stack, scope, done):
    moved_on = chore("a")
    scope.commit(Wake(moved_on))
    scope.commit(moved_on)
    stack.drain()
    assert done == []


def test_a_lost_job_is_made_again_after_a_restart(stack, scope, done):
    scope.commit(Wake(chore("a")))
    stack.lose_messages()
    stack.sweep()
    assert done == []
    stack.sweep(restarted=True)
    assert len(done) == 1


@pytest.mark.parametrize(("name", "tries", "given_up"), [("flaky", 2, 0), ("hopeless", 5, 1)])
def test_a_job_that_fails_is_tried_five_times_at_most(stack, scope, done, name, tries, given_up):
    scope.commit(Wake(chore(name)))
    assert (len(stack.drain(allow_dead_letters=True)), len(done)) == (given_up, tries)
