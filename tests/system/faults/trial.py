"""One flow under one fault, in a workspace of its own."""

from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime

import httpx

from decisis.core.refusals import Unavailable
from tests.harness.apps import TestApp
from tests.system.faults import invariants
from tests.system.faults.witness import Witness

MAX_SWEEPS = 12


class Retrying(httpx.BaseTransport):
    """Sends a request again after a 503, by when the outage is over. Any other 5xx fails the test."""

    def __init__(self, transport, end_outage):
        self._transport, self._end_outage = transport, end_outage

    def handle_request(self, request):
        answer = self._transport.handle_request(request)
        if answer.status_code == 503:
            answer.read()
            assert answer.json()["retryable"], answer.text
            self._end_outage()
            answer = self._transport.handle_request(request)
            answer.extensions["retried"] = True
        assert answer.status_code < 500, f"{request.method} {request.url.path}: {answer.read()}"
        return answer


def done(answer, *already):
    """Success or, on a retry, one of the reasons which say that the first try took effect."""
    repeated = answer.extensions.get("retried") and answer.json().get("reason") in already
    assert answer.is_success or repeated, f"{answer.request.method} {answer.url.path}: {answer.text}"
    return answer.json()


class Trial:
    def __init__(self, stack, faults, travel, inject):
        self.stack, self.witness = stack, Witness()
        self._faults, self._travel, self._inject = faults, travel, inject
        self._outage = None

    def make(self, flow):
        try:
            watching = self.stack.aws.intercepting
            with watching(self.witness.see_effect), watching(self._faults.intercept):
                workspace = self.stack.workspace()
                self.api, self.owner = self.retrying(workspace.api), self.retrying(workspace.owner)
                self.workspace = replace(workspace, api=self.api, owner=self.owner)
                flow(self)
        finally:
            self._faults.clear()
            self.stack.forget_pending_work()

    def retrying(self, client):
        transport = Retrying(client._transport, self._end_outage)
        return httpx.Client(base_url=client.base_url, headers=client.headers, transport=transport, timeout=60)

    def live(self, content, slug=None):
        return TestApp.live(self.api, content, slug)

    @contextmanager
    def faulty(self):
        """The part of a flow that meets the fault. After it all work is finished and all invariants hold."""
        self.stack.drain()
        self.witness.begin()
        self._outage = self._inject(self._faults)
        yield
        self.stack.drain(allow_dead_letters=True)
        self.witness.end()
        self.fired = bool(self._outage and self._outage.fired)
        self._faults.clear()
        self._recover()
        invariants.check(self.witness.stored(), self.workspace.id)

    def wait(self, seconds):
        """Time passes and the sweeper ticks. It may meet the fault too."""
        self._travel(seconds)
        with suppress(Unavailable):
            self.stack.local.pump.sweep()
        self.stack.drain(allow_dead_letters=True)

    def wait_for_timers(self):
        self.wait(_seconds_until(self.witness.stored().timed))

    def _recover(self):
        for _ in range(MAX_SWEEPS):
            if not (pending := self.witness.stored().pending):
                return
            self._travel(_seconds_until(pending))
            self.stack.sweep()

    def _end_outage(self):
        if self._outage:
            self._outage.times = 0


def _seconds_until(timed):
    """Until the sweeper's first tick after the earliest of these timers."""
    due = datetime.fromisoformat(min(item["due_at"] for item in timed))
    return max((due - datetime.now(UTC)).total_seconds(), 0) + 60
