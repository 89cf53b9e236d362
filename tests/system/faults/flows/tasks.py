from tests.harness.apps import ok
from tests.harness.tasks import EXTERNAL, Decider
from tests.system.faults.flows import flow
from tests.system.faults.trial import done

LEASE, SLA = 60, 3600
PATIENT = EXTERNAL | {"external": {"lease_seconds": LEASE, "sla_seconds": SLA}, "fallback": "rules"}
COMPLETED = {"run.completed": 1, "run.sealed": 1, "action.execute": 1}
FELL_BACK = COMPLETED | {"review.raised": 1, "exception.raised": 1}


def offered(trial):
    app = trial.live(PATIENT)
    decider = Decider(trial.stack, trial.owner, app)
    decider.api = trial.retrying(decider.api)
    return app, app.run({"amount": 1}), decider


def ending(app, run):
    run = ok(app.get(f"/runs/{run['id']}"))
    return run["status"], run["decided_by"]["type"]


@flow
def offer(trial):
    app = trial.live(PATIENT)
    with trial.faulty():
        run = done(app.post("/runs", input={"amount": 1}, idempotency_key="once"))
    assert ok(app.get(f"/runs/{run['id']}"))["status"] == "awaiting_decision"
    assert trial.witness.events == {"decision_task.offered": 1}


@flow(exact=False)
def claim(trial):
    _, run, decider = offered(trial)
    with trial.faulty():
        claimed = done(decider.post(run, "claim"), "task_claimed")
        if "task" not in claimed:  # The answer with the epoch was lost, so that lease has to lapse.
            trial.wait(LEASE)
            claimed = done(decider.post(run, "claim"))
        done(decider.post(run, "heartbeat", execution_epoch=claimed["task"]["execution_epoch"]))
    assert ok(decider.package(run))["record_count"] == 1


@flow
def lapse_of_a_lease(trial):
    _, run, decider = offered(trial)
    decider.claim(run)
    with trial.faulty():
        trial.wait(LEASE)
    assert decider.claim(run) == 2


@flow
def submit(trial):
    app, run, decider = offered(trial)
    epoch = decider.claim(run)
    with trial.faulty():
        done(decider.submit(run, epoch), "task_closed")
    assert (ending(app, run), trial.witness.events) == (("completed", "external_agent"), COMPLETED)


@flow
def give_up(trial):
    app, run, decider = offered(trial)
    epoch = decider.claim(run)
    with trial.faulty():
        done(decider.post(run, "fail", execution_epoch=epoch, reason="It is beyond me."), "task_closed")
    assert (ending(app, run), trial.witness.events) == (("completed", "rules"), FELL_BACK)


@flow
def end_of_the_sla(trial):
    app = trial.live(PATIENT)
    run = app.run({"amount": 1})
    with trial.faulty():
        trial.wait(SLA)
    assert (ending(app, run), trial.witness.events) == (("completed", "rules"), FELL_BACK)
