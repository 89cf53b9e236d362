import random
from dataclasses import replace

import pytest

from decisis.core.refusals import Unavailable
from decisis.features.backtests.work import WORK
from decisis_functions.workers import history
from tests.core.apps import episode, exact
from tests.harness import random_histories as histories
from tests.harness.apps import CLAIM, TestApp, ok
from tests.harness.backtests import figures, one_by_one, started


class Killed(BaseException):
    """No handler gets to see it, as when a process dies."""


@pytest.fixture
def sabotage(monkeypatch):
    """`sabotage(around)` has `around(step, *arguments)` called in place of a backtest's two steps."""

    def install(around):
        def wrapped(step):
            return lambda *arguments: around(step, *arguments)

        work = replace(WORK, in_shard=wrapped(WORK.in_shard), finish=wrapped(WORK.finish))
        monkeypatch.setitem(history._BY_KIND, "backtest", work)

    def surviving(handle):
        def handle_job(*arguments):
            try:
                handle(*arguments)
            except Killed:
                return

        return handle_job

    monkeypatch.setattr(history, "on_shard", surviving(history.on_shard))
    monkeypatch.setattr(history, "on_walk", surviving(history.on_walk))
    return install


def to_the_end(stack, api, path):
    for _ in range(12):
        stack.sweep(restarted=True, allow_dead_letters=True)
        if (found := ok(api.get(path)))["status"] not in ("queued", "running"):
            return found
    raise AssertionError(f"It does not end: {found}")


@pytest.mark.parametrize(
    ("back_end", "seed"),
    [*(("embedded", seed) for seed in range(3)), pytest.param("aws", 0, marks=pytest.mark.aws)],
)
def test_a_backtest_equals_deciding_each_run_by_itself_though_shards_die_and_repeat(
    api, stack, monkeypatch, sabotage, back_end, seed
):
    chance, kind = random.Random(f"{seed} {back_end}"), histories.KINDS[seed]
    old, new = histories.content(kind, 100), histories.content(kind, 60, **histories.changed(chance))
    app, inputs = TestApp.live(api, old), histories.inputs(chance, kind, 9)
    for given in inputs:
        app.run(given)
    stack.forget_pending_work()
    monkeypatch.setattr("decisis.features.shards.cutting.SHARD_COST", chance.choice([110, 170, 280]))
    monkeypatch.setattr("decisis.features.shards.cutting.SHARDS_AT_ONCE", 2)
    fates = chance.sample(["dies early", "dies late", "repeats", "raises", "waits"], 5)
    at_the_end = ["dies late"]

    def around(step, *arguments):
        planned = at_the_end if step is WORK.finish else fates
        fate = planned.pop() if planned else None
        if fate in ("dies early", "raises", "waits"):
            raise {
                "dies early": Killed(),
                "raises": OSError(),
                "waits": Unavailable("unavailable", "Later."),
            }[fate]
        for _ in range(2 if fate == "repeats" else 1):
            step(*arguments)
        if fate == "dies late":
            raise Killed

    sabotage(around)
    path = started(app, content=new, **histories.QUESTION)
    stack.lose_messages()
    done = to_the_end(stack, api, path)
    assert (fates, at_the_end, done["progress"], done["result"]["runs"]) == (
        [],
        [],
        {"done": 9, "total": 9},
        9,
    )
    assert figures(done["result"]) == one_by_one(old, exact(new), map(episode, inputs), latest=True)


def test_a_slow_shard_that_was_split_meanwhile_counts_once(api, stack, sabotage, travel):
    app, slow = TestApp.live(api, CLAIM), []
    for amount in range(3):
        app.run({"amount": amount})

    def around(step, *arguments):
        if not slow:
            slow.append(step)
            travel(400)
            stack.tick(False)
            job = {
                "timer": "shard",
                "rev": arguments[2].revision,
                **vars_of(arguments[0].address(arguments[2].key())),
            }
            history.on_shard(history._BY_KIND, history.Job(**job))
        step(*arguments)

    def vars_of(address):
        return {"pk": address.pk, "sk": address.sk}

    sabotage(around)
    assert to_the_end(stack, api, started(app, version=1))["result"]["subjects"] == 3


def test_a_run_that_always_breaks_its_shard_fails_the_backtest_and_is_named(api, stack, sabotage):
    app = TestApp.live(api, CLAIM)
    poison = [app.run({"amount": amount})["id"] for amount in range(4)][1]

    def around(step, scope, walk, shard):
        if poison in [run.id for run in shard.runs(scope, walk)]:
            raise Killed
        step(scope, walk, shard)

    sabotage(around)
    done = to_the_end(stack, api, started(app, version=1))
    assert (done["status"], done["error"]["reason"]) == ("failed", "job_crashed")
    assert poison in done["error"]["message"]
