"""Apps that hold personal data, and the steps that tests of erasure share."""

import httpx

from decisis.core.proof.verification import verify
from tests.harness.apps import ok

PERSONAL = {"type": "text", "personal": True}
ORDERS = {
    "contract": {
        "reads": [
            {
                "name": "orders",
                "kind": "input",
                "fields": {"id": "text", "amount": "number", "email": PERSONAL, "name": PERSONAL},
            }
        ],
        "acts": [{"name": "ship", "outcome": "passed"}],
    },
    "logic": {
        "subjects": {"from": "orders", "group_by": "id"},
        "params": {"limit": 100},
        "cards": [
            {"id": "reachable", "require": "row.email.contains('@')"},
            {
                "id": "small",
                "require": "row.amount <= params.limit || row.name == 'VIP'",
                "on_fail": "review",
            },
        ],
        "outputs": {"amount": "row.amount"},
    },
}


def order(key, email, amount=10, name="Somebody", **more):
    return {"id": key, "amount": amount, "email": email, "name": name, **more}


def erase(stack, owner, value, **options):
    started = ok(owner.post("/v1/erasures", json={"value": value, **options}), 202)
    assert started["status"] == "queued"
    for _ in range(20):
        stack.drain()
        if (erasure := ok(owner.get(f"/v1/erasures/{started['id']}")))["status"] == "completed":
            return erasure
        stack.tick(restarted=True)  # It waits for the removal of what it has pruned.
    raise AssertionError(erasure)


def upload(api, data):
    offer = ok(api.post("/v1/uploads"), 201)
    assert httpx.put(offer["url"], content=data, trust_env=False).is_success
    return offer["upload_id"]


def bundle(api, run):
    return httpx.get(ok(api.get(f"/v1/runs/{run['id']}/reconstruction"))["url"], trust_env=False).content


def verified(api, run):
    return verify(bundle(api, run), ok(api.get("/v1/signing-keys")))


def evidence(rules):
    return {each["locator"]: each["value"] for rule in rules for each in rule["evidence"]}
