"""A publisher on loopback, and a hosted app as a workspace sees it."""

import json

from tests.harness.apps import TestApp, ok
from tests.harness.receiver import Receiver, reply

READ = {"name": "limits", "kind": "reference_table", "ref": "limits", "key": "id"}
SLOT = {"slot": "limits", "kind": "reference_table"}
CARD = {"id": "within", "sentence": "Hold above the limit.", "require": "input.amount <= limits['a'].most"}
ORIGIN = "https://surface.example"
MANIFEST = {
    "slug": "hosted-limits",
    "display_name": "Limits",
    "requires": [SLOT],
    "required_grants": ["apps:read"],
    "surface": {"url": f"{ORIGIN}/page"},
    "allowed_origins": [ORIGIN],
    "contract": {"reads": [READ], "acts": [{"name": "pay", "outcome": "passed"}]},
    "logic": {"cards": [CARD]},
}
STRICTER = {"logic": {"cards": [CARD | {"require": "input.amount * 10 <= limits['a'].most"}]}}


def table(api, name, most):
    return ok(api.post("/v1/reference-data", json={"name": name, "data": [{"id": "a", "most": most}]}), 201)[
        "id"
    ]


class Publisher(Receiver):
    def offer(self, **changes):
        self.answer(reply(200, json.dumps(MANIFEST | changes).encode()))

    def register(self, api, **more):
        return api.post("/v1/apps/from-url", json={"manifest_url": f"{self.url}/app.json", **more})


class HostedApp(TestApp):
    def __init__(self, workspace, registered, publisher=None):
        self.api, self.owner, self.publisher = workspace.api, workspace.owner, publisher
        self.id = ok(registered, 201)["id"]
        self.path = f"/v1/apps/{self.id}"

    def as_owner(self, step, **body):
        return self.owner.post(f"{self.path}/install/{step}", json=body)

    def bind(self, **bindings):
        return self.api.patch(f"{self.path}/install", json={"bindings": bindings})

    def change(self, **changes):
        """The version that a changed manifest becomes."""
        self.publisher.offer(**changes)
        return ok(self.post("/refresh"))["version"]

    def decision(self, amount=50):
        return self.run({"amount": amount})["decision"]

    def state(self):
        return ok(self.get("/install"))
