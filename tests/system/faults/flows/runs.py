from copy import deepcopy
from unittest.mock import patch

from tests.harness.apps import CLAIM, LOADS, loads, ok, varied
from tests.system.faults.flows import flow
from tests.system.faults.trial import done

COMPLETED = {"run.completed": 1, "run.sealed": 1}
FOLLOWER = varied(LOADS, triggers={"data_product": True})
FOLLOWER["contract"]["reads"][0] |= {"kind": "data_product", "ref": "loads"}


def started(app, input, key="once", **options):
    return done(app.post("/runs", input=input, idempotency_key=key, **options))


def runs(app):
    return [(run["status"], run["decision"]) for run in ok(app.get("/runs"))["runs"]]


def outcomes(app):
    return {key: subject["outcome"] for key, subject in app.subjects().items()}


def new_version(trial, key, **quantities):
    rows = {"data": loads(**quantities)["loads"]}
    return done(
        trial.api.post("/v1/data-products/loads/versions", json=rows, headers={"idempotency-key": key})
    )


def follower(trial):
    ok(trial.api.post("/v1/data-products", json={"name": "loads", "data": loads(a=1)["loads"]}), 201)
    trial.stack.drain()
    return trial.live(FOLLOWER)


@flow(also=["authorizer"])
def inline_run(trial):
    app = trial.live(CLAIM)
    with trial.faulty():
        started(app, {"amount": 1})
    assert runs(app) == [("completed", "approve")]
    assert trial.witness.events == COMPLETED | {"action.execute": 1}


@flow
def dry_run(trial):
    app = trial.live(CLAIM)
    with trial.faulty():
        started(app, {"amount": 101}, dry_run=True)
    assert (runs(app), trial.witness.events) == ([("completed", "hold")], {})


@flow(also=["workers.relay"])
def queued_run_with_an_act_and_a_review(trial):
    app = trial.live(LOADS)
    with patch("decisis.features.deciding.intake.INLINE_ROWS", 0), trial.faulty():
        started(app, loads(a=1, b=101, c=None))
    assert outcomes(app) == {"a": "passed", "b": "failed", "c": "indeterminate"}
    assert trial.witness.events == COMPLETED | {"action.execute": 1, "review.raised": 1}


@flow
def failed_run(trial):
    app = trial.live(FOLLOWER | {"triggers": {"api": True}})
    with trial.faulty():
        started(app, {})
    assert (runs(app), ok(app.get("/exceptions"))["total"]) == ([("failed", None)], 1)
    assert trial.witness.events == {
        "run.failed": 1,
        "run.sealed": 1,
        "review.raised": 1,
        "exception.raised": 1,
    }


@flow
def fan_out_over_several_transactions(trial):
    app = trial.live(LOADS)
    app.run(loads(changed=1, held=None))
    trial.stack.drain()
    paid = {f"paid-{number}": 1 for number in range(5)}
    with patch("decisis.features.fanout.chunks.MAX_WRITES", 14), trial.faulty():
        started(app, loads(**paid, changed=101, held=1))
    assert trial.witness.acted == sorted([*paid, "held"])
    assert [(review["subject_key"], review["kind"]) for review in app.reviews()] == [("changed", "judgment")]


@flow
def triggered_run(trial):
    app = follower(trial)
    with trial.faulty():
        assert new_version(trial, "monday", a=1, b=101)["version"] == 2
    assert (outcomes(app), runs(app)) == ({"a": "passed", "b": "failed"}, [("completed", None)])
    assert trial.witness.events == COMPLETED | {"action.execute": 1}


@flow(exact=False)
def two_data_versions_in_a_row(trial):
    app = follower(trial)
    with trial.faulty():
        new_version(trial, "monday", a=None)
        new_version(trial, "tuesday", a=101)
    assert (outcomes(app), runs(app)) == ({"a": "failed"}, [("completed", None)] * 2)
    assert app.reviews() == []


@flow
def reference_table(trial):
    with trial.faulty():
        done(trial.api.post("/v1/reference-data", json={"name": "rates", "data": [{"a": 1}]}), "name_taken")
        headers = {"idempotency-key": "monday"}
        done(trial.api.put("/v1/reference-data/rates", json={"data": [{"a": 2}]}, headers=headers))
    rows = ok(trial.api.get("/v1/reference-data/rates/rows"))
    assert (rows["version"], rows["data"]) == (2, [{"a": 2}])


@flow
def scheduled_run(trial):
    card = {"id": "always", "sentence": "Nothing is held.", "require": "params.limit > 0"}
    yearly = {"schedule": {"cron": "0 0 1 1 *", "timezone": "UTC"}}
    content = varied(deepcopy(CLAIM), cards=[card], triggers=yearly)
    del content["logic"]["outputs"]  # They read the input, and a schedule gives none.
    app = trial.live(content)
    with trial.faulty():
        trial.wait_for_timers()
    assert runs(app) == [("completed", "approve")]
    assert trial.witness.events == COMPLETED | {"action.execute": 1}


@flow
def two_runs_of_an_app_that_reads_itself(trial):
    card = {"id": "new", "sentence": "Hold a repeat.", "require": "size(earlier) == 0"}
    content = varied(deepcopy(LOADS), cards=[card])
    content["contract"]["reads"].append({"name": "earlier", "kind": "app", "ref": "once"})
    app = trial.live(content, "once")
    with trial.faulty():
        started(app, loads(a=1), "first")
        started(app, loads(b=1), "second")
    assert (outcomes(app), trial.witness.acted) == ({"a": "passed", "b": "failed"}, ["a"])
