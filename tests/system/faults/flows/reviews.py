from decisis import clock
from tests.harness.apps import LOADS, loads, ok
from tests.harness.reviews import current, held, resolve
from tests.system.faults.flows import flow
from tests.system.faults.trial import done

RESOLVED = {"review.resolved": 1, "action.execute": 1}


def decided(trial, **quantities):
    app = trial.live(LOADS)
    held(trial.stack, app, loads(**quantities))
    return app


def ask(app, **body):
    body = {"question": "Does it pass after all?", **body}
    return done(app.api.post(f"{app.path}/reviews", json=body, headers={"idempotency-key": "once"}))


def standing(app, subject_key):
    subject = app.subjects()[subject_key]
    return subject["outcome"], subject["decided_by"]["type"], subject["review_id"]


@flow
def resolution(trial):
    app = trial.live(LOADS)
    review = held(trial.stack, app, loads(a=None))["a"]
    with trial.faulty():
        done(resolve(trial.api, review, generalize=True), "review_closed")
    assert (standing(app, "a"), trial.witness.events) == (("passed", "human", None), RESOLVED)


@flow
def question_of_a_caller(trial):
    app = trial.live(LOADS | {"mode": "assisted"})
    with trial.faulty():
        review = ask(app, kind="judgment", input_contract={"type": "object"})
    assert [each["id"] for each in app.reviews()] == [review["id"]]
    assert trial.witness.events == {"review.raised": 1}


@flow
def override(trial):
    app = decided(trial, a=101)
    with trial.faulty():
        done(resolve(trial.owner, ask(app, subject_key="a")), "review_closed")
    assert standing(app, "a") == ("passed", "human", None)
    assert trial.witness.events == RESOLVED | {"review.raised": 1}


@flow
def expiry(trial):
    app = decided(trial, a=101)
    review = ask(app, subject_key="a", expires_at=clock.later(60))
    with trial.faulty():
        trial.wait(61)
    assert (current(trial.api, review)["status"], standing(app, "a")) == (
        "expired",
        ("failed", "rules", None),
    )
    assert ok(app.get("/subjects/summary"))["in_review"] == 0
