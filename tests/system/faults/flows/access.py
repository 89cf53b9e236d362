from tests.harness.apps import TestApp, ok
from tests.system.faults.flows import flow
from tests.system.faults.trial import done

NEW_KEY = {"name": "A key", "scopes": ["read"]}


def roles(trial):
    return sorted((each["role"], each["status"]) for each in ok(trial.api.get("/v1/team/members"))["data"])


def invited(trial):
    email = f"colleague-of-{trial.workspace.owner_email}"
    done(trial.owner.post("/v1/team/invite", json={"email": email, "role": "viewer"}), "already_member")
    return trial.retrying(trial.stack.client(trial.stack.session(email)))


@flow(exact=False)
def new_key(trial):
    """A key is shown once, so a retry after a lost answer makes a second. Nobody holds the first."""
    with trial.faulty():
        key = done(trial.owner.post("/v1/account/keys", json=NEW_KEY))
    assert trial.stack.client(key["key"]).get("/v1/apps").status_code == 200


@flow
def revoked_key(trial):
    key = ok(trial.owner.post("/v1/account/keys", json=NEW_KEY), 201)
    with trial.faulty():
        done(trial.owner.delete(f"/v1/account/keys/{key['id']}"))
    assert trial.stack.client(key["key"]).get("/v1/apps").status_code == 401


@flow
def grant_to_a_key_and_its_revocation(trial):
    app, key = TestApp(trial.api), ok(trial.owner.post("/v1/account/keys", json=NEW_KEY), 201)
    with trial.faulty():
        grant = done(trial.owner.post(f"{app.path}/clients", json={"key_id": key["id"], "level": "read"}))
        done(trial.owner.delete(f"{app.path}/clients/{grant['id']}"))
    assert trial.stack.client(key["key"]).get(app.path).status_code == 403


@flow(also=["authorizer"])
def invitation_and_first_sign_in(trial):
    with trial.faulty():
        done(invited(trial).get("/v1/apps"))
    assert roles(trial) == [("owner", "active"), ("viewer", "active")]


@flow
def change_of_role_and_removal(trial):
    colleague = invited(trial)
    ok(colleague.get("/v1/apps"))
    [member] = [each for each in ok(trial.api.get("/v1/team/members"))["data"] if each["role"] == "viewer"]
    path = f"/v1/team/members/{member['user_id']}"
    with trial.faulty():
        assert done(trial.owner.put(f"{path}/workspace-role", json={"role": "owner"}))["role"] == "owner"
        done(trial.owner.delete(path), "not_found")
    assert (roles(trial), colleague.get("/v1/apps").status_code) == ([("owner", "active")], 403)
