"""A workspace with something behind every id that a path can hold. Each part is made when it is needed."""

import json
from functools import cached_property
from unittest.mock import patch

from decisis.outbound.http import Answer
from tests.api.hosted.publisher import MANIFEST, table
from tests.harness.apps import LOADS, TestApp, loads, ok, varied
from tests.harness.tasks import EXTERNAL, Decider

URL = "https://receiver.example/hook"
EVENT = "app.version.activated"
CARD = {"id": "positive", "sentence": "Hold an empty load.", "require": "row.quantity > 0"}
CONNECTION = {"name": "erp", "host": "erp.example", "database": "erp", "user": "reader", "password": "p"}
DESTINATION = {"name": "ERP", "type": "webhook", "config": {"url": URL, "headers": {"x-token": "t"}}}
ROWS = {"name": "rates", "data": [{"id": "a", "rate": 1}]}


class World:
    """It serves one path, whose family tells which app, source or grant an id stands for."""

    def __init__(self, stack, path):
        self._stack, self._path = stack, path
        self._workspace = stack.workspace()
        self.owner = self._workspace.owner

    def client(self, caller):
        return self._stack.client(self._stack.master_key) if caller == "master" else getattr(self, caller)

    @cached_property
    def decider(self):
        return self._decider.api

    @cached_property
    def app(self):
        if "decision-tasks" in self._path:
            return TestApp.live(self._workspace.api, EXTERNAL)
        if any(part in self._path for part in ("/install", "/refresh", "/session")):
            return self._hosted()
        return TestApp.live(self._workspace.api, LOADS)

    @property
    def app_id(self):
        if any(part in self._path for part in ("/replay", "/acceptance/", "/subjects", "/runs", "/reviews")):
            assert self.run_id
        if "/acceptance/" in self._path:
            ok(self.app.expect({"subject_key": "a", "expected_outcome": "passed"}))
        return self.app.id

    @cached_property
    def version(self):
        return self.app.draft(LOADS | {"fallback": "none"})["version"] if "publish" in self._path else 1

    @cached_property
    def run_id(self):
        run = self.app.run(loads(a=1, b=None))
        self._stack.drain()
        return run["id"]

    @cached_property
    def backtest_id(self):
        assert self.run_id
        asked = {
            "content": varied(LOADS, limit=0),
            "sum": {"quantity": "row.quantity"},
            "by": {"id": "row.id"},
        }
        started = ok(self.app.post("/backtests", **asked), 202)
        if not self._path.endswith("/cancel"):
            self._stack.drain()
        return started["id"]

    @cached_property
    def erasure_id(self):
        return ok(self.owner.post("/v1/erasures", json={"value": "ann@example.com"}), 202)["id"]

    flip_id = 1
    replay_id = "none-is-stored"
    subject_key = "a"

    @cached_property
    def review_id(self):
        assert self.run_id
        return self.app.reviews()[0]["id"]

    @cached_property
    def task_id(self):
        run = self.app.run({"amount": 1})
        if not self._path.endswith("/claim"):
            self._decider.claim(run)
        return run["task_id"]

    @cached_property
    def candidate_id(self):
        return self._made(f"{self.app.path}/rule-candidates", card=CARD)

    @cached_property
    def source_id(self):
        if "/connections" in self._path:
            return self._made("/v1/connections", **CONNECTION)
        return self._made(f"/v1/{'data-products' if 'products' in self._path else 'reference-data'}", **ROWS)

    @cached_property
    def key_id(self):
        return self._made("/v1/account/keys", name="A key", scopes=[])

    @cached_property
    def client_id(self):
        return self._made("/v1/account/oauth-clients", name="A client", scopes=["apps:read"])

    @cached_property
    def grant_id(self):
        if "/clients" in self._path:
            return self._made(f"{self.app.path}/clients", key_id=self.key_id, level="read")
        return self._made(f"{self.app.path}/grants", kind="reference_table", ref=self.source_id)

    @cached_property
    def user_id(self):
        invitation = {"email": f"colleague-of-{self._workspace.owner_email}", "role": "viewer"}
        return ok(self.owner.post("/v1/team/invite", json=invitation), 201)["user_id"]

    @cached_property
    def team_id(self):
        team_id = self._made("/v1/review-teams", name="Payables")
        assert self.owner.post(
            f"/v1/review-teams/{team_id}/members", json={"user_id": self.user_id}
        ).is_success
        return team_id

    @cached_property
    def webhook_id(self):
        return self._made("/v1/webhooks", url=URL, events=[EVENT])

    @cached_property
    def destination_id(self):
        return self._made("/v1/delivery/destinations", **DESTINATION)

    @cached_property
    def binding_id(self):
        bound = {"name": "ERP", "signal_filter": {"event_type": EVENT}, "destination_id": self.destination_id}
        return self._made("/v1/delivery/bindings", **bound)

    @cached_property
    def delivery_id(self):
        """A dead letter: its receiver has no address, and it gets no retry."""
        deliveries = f"/v1/webhooks/{self.webhook_id}/deliveries"
        assert self.app
        with patch.dict("os.environ", DECISIS_RETRY_SECONDS=","):
            self._stack.drain()
        return ok(self.owner.get(deliveries))["data"][0]["id"]

    @cached_property
    def _decider(self):
        return Decider(self._stack, self.owner, self.app, ["read", "write"])

    def _made(self, path, **body):
        return ok(self.owner.post(path, json=body), 201)["id"]

    def _hosted(self):
        served = Answer(status=200, body=json.dumps(MANIFEST).encode(), truncated=False)
        app = TestApp.__new__(TestApp)
        with patch("decisis.features.hosted.manifest.exchange", return_value=served):
            app.id = self._made("/v1/apps/from-url", manifest_url=URL)
        app.api, app.path = self.owner, f"/v1/apps/{app.id}"
        table(self.owner, "ours", 100)
        ok(app.post("/install", bindings={"limits": "ours"}), 201)
        if not self._path.endswith("/approve"):
            ok(app.post("/install/approve"))
        return app
