"""An outside decider, as tests drive one."""

from tests.harness.apps import CLAIM, ok

EXTERNAL = CLAIM | {"mode": "external", "external": {"lease_seconds": 60, "sla_seconds": 300}}


def granted_key(owner, app, level, scopes=()):
    """A new key with one grant."""
    key = ok(owner.post("/v1/account/keys", json={"name": f"A key to {level}", "scopes": list(scopes)}), 201)
    ok(owner.post(f"{app.path}/clients", json={"key_id": key["id"], "level": level}), 201)
    return key["key"]


class Decider:
    def __init__(self, stack, owner, app, scopes=()):
        self.key = granted_key(owner, app, "decide", scopes)
        self.api = stack.client(self.key)

    def post(self, run, step, **body):
        return self.api.post(f"/v1/decision-tasks/{run['task_id']}/{step}", json=body)

    def claim(self, run):
        return ok(self.post(run, "claim"))["task"]["execution_epoch"]

    def package(self, run, **query):
        return self.api.get(f"/v1/decision-tasks/{run['task_id']}/package", params=query)

    def submit(self, run, epoch, **changed):
        body = {"outcome": {"decision": "approve"}, "evidence": ["input:amount"], "rationale": "It is small."}
        return self.post(run, "submit", execution_epoch=epoch, **body | changed)
