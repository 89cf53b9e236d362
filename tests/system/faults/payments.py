"""Clients that keep asking a real server for payments, whatever happens to it, and what must then hold."""

import itertools
import threading
import time
from collections import defaultdict
from contextlib import contextmanager

import httpx

from decisis.features.deciding.size import INLINE_ROWS
from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import CLAIM, LOADS, TestApp, ok

SUBJECTS = 20


class Payments:
    """Single claims, and files that are large enough to be queued. Each request is repeated under one key."""

    def __init__(self, served, receiver):
        self.served, self.receiver = served, receiver
        self.claims, self.loads = TestApp.live(served.api, CLAIM), TestApp.live(served.api, LOADS)
        add_webhook(served.api, receiver)
        self.owed = {}
        """By the id of each run that was acknowledged: its subjects' keys."""
        self.refusals = []
        self._numbers = itertools.count()

    def claim(self):
        number = next(self._numbers)
        order = {"input": {"amount": number / 1000}, "idempotency_key": str(number)}
        self._until_acknowledged(lambda: self.claims.post("/runs", **order), [None])

    def file(self):
        number = next(self._numbers)
        keys = [f"{number}-{subject}" for subject in range(SUBJECTS)]
        table = "id,quantity\n" + "".join(f"{keys[row % SUBJECTS]},1\n" for row in range(INLINE_ROWS + 1))
        self._until_acknowledged(lambda: self.loads.run_file(table, idempotency_key=str(number)), keys)

    @contextmanager
    def flowing(self):
        stop = threading.Event()

        def repeat(ask, pause):
            ask()
            while not stop.wait(pause):
                ask()

        paces = [(self.claim, 0.05), (self.claim, 0.05), (self.file, 0.7)]
        clients = [threading.Thread(target=repeat, args=pace, daemon=True) for pace in paces]
        for client in clients:
            client.start()
        try:
            yield
        finally:
            stop.set()
        for client in clients:
            client.join()

    def wait_for_more(self):
        acts = len(self.receiver.requests)
        self.receiver.wait_for(acts + 1)

    def check(self):
        """Each acknowledged payment arrives, and no other. If one comes again, it is the same delivery."""
        owed = {(run, key) for run, keys in self.owed.items() for key in keys}
        self.receiver.wait_until(lambda: owed <= self.paid().keys(), seconds=200)
        assert {payment: len(bodies) for payment, bodies in self.paid().items()} == dict.fromkeys(owed, 1)
        assert sum(ok(app.get("/runs"))["total"] for app in (self.claims, self.loads)) == len(self.owed)
        assert {(each.status_code, each.json()["retryable"]) for each in self.refusals} <= {(503, True)}

    def paid(self):
        bodies = defaultdict(set)
        for request in self.receiver.requests[:]:
            act = request.json["data"]
            bodies[act["run_id"], act["subject_key"]].add(request.body)
        return bodies

    def _until_acknowledged(self, send, keys):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                answer = send()
                if answer.is_success:
                    self.owed[answer.json()["id"]] = keys
                    return
                self.refusals.append(answer)
            except httpx.TransportError:
                pass
            time.sleep(0.05)
