from tests.api.hosted.publisher import STRICTER, HostedApp, Publisher, table
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, varied
from tests.harness.receiver import Receiver
from tests.harness.tasks import EXTERNAL
from tests.system.faults.flows import flow
from tests.system.faults.trial import done

CANCELLED = {"run.failed": 1, "run.sealed": 1}


def statuses(app):
    return {each["version"]: each["status"] for each in ok(app.get("/versions"))["data"]}


@flow(also=["authorizer"])
def create(trial):
    body = {"slug": "claims", "display_name": "Claims", "content": CLAIM}
    with trial.faulty():
        done(trial.api.post("/v1/apps", json=body), "slug_taken")
    assert ok(trial.api.get("/v1/apps/claims/versions/1"))["content"] == CLAIM


@flow
def draft(trial):
    app = trial.live(CLAIM)
    with trial.faulty():
        app.draft(varied(CLAIM, limit=5))
    assert statuses(app) == {1: "published", 2: "draft"}


@flow
def publish(trial):
    app = trial.live(CLAIM)
    app.draft(varied(CLAIM, limit=5))
    with trial.faulty():
        done(app.post("/versions/2/publish"), "not_a_draft")
    assert statuses(app) == {1: "superseded", 2: "published"}
    assert trial.witness.events == {"version.activated": 1}


@flow
def roll_back(trial):
    app = trial.live(CLAIM)
    app.publish(varied(CLAIM, limit=5))
    with trial.faulty():
        done(app.post("/versions/1/activate"))
    assert statuses(app) == {1: "published", 2: "superseded"}
    assert trial.witness.events == {"version.activated": 1}


@flow
def enable_with_a_paused_fan_out(trial):
    app = trial.live(LOADS)
    app.run(loads(a=1))
    ok(app.post("/disable"))
    with trial.faulty():
        assert done(app.post("/enable"))["enabled"]
    assert trial.witness.acted == ["a"]


@flow
def disable_with_an_open_task(trial):
    app = trial.live(EXTERNAL)
    run = app.run({"amount": 1})
    with trial.faulty():
        assert not done(app.post("/disable"))["enabled"]
    assert ok(app.get(f"/runs/{run['id']}"))["status"] == "cancelled"
    assert trial.witness.events == CANCELLED


@flow
def delete_with_an_open_task(trial):
    app = trial.live(EXTERNAL)
    run = app.run({"amount": 1})
    with trial.faulty():
        done(trial.owner.delete(app.path), "not_found")
        trial.wait(EXTERNAL["external"]["sla_seconds"])
    assert (app.get().status_code, ok(app.get(f"/runs/{run['id']}"))["status"]) == (404, "cancelled")
    assert trial.witness.events == CANCELLED


def hosted(trial, publisher, **changes):
    publisher.offer(**changes)
    app = HostedApp(trial.workspace, publisher.register(trial.api), publisher)
    table(trial.api, "ours", 100)
    ok(app.post("/install", bindings={"limits": "ours"}), 201)
    return app


@flow
def hosted_approval(trial):
    with Publisher() as publisher, Receiver() as endpoint:
        app = hosted(
            trial, publisher, subscriptions=["app.run.completed"], subscriptions_endpoint=endpoint.url
        )
        with trial.faulty():
            done(app.as_owner("approve"))
    assert (app.state()["status"], statuses(app)) == ("active", {1: "published"})
    assert trial.witness.events == {"version.activated": 1}


@flow
def hosted_refresh_on_its_timer(trial):
    with Publisher() as publisher:
        app = hosted(trial, publisher)
        ok(app.as_owner("approve"))
        publisher.offer(**STRICTER)
        with trial.faulty():
            trial.wait(86_400)
    assert statuses(app) == {1: "published", 2: "fetched"}
    assert trial.witness.events == {"version_fetched": 1}


@flow
def grant_of_a_source(trial):
    app, source_id = TestApp(trial.api), table(trial.api, "ours", 100)
    with trial.faulty():
        done(trial.owner.post(f"{app.path}/grants", json={"kind": "reference_table", "ref": "ours"}))
    assert [each["ref"] for each in ok(trial.owner.get(f"{app.path}/grants"))["data"]] == [source_id]
