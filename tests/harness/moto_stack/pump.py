"""Plays the parts of Lambda's pollers and of the schedule."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from decisis import clock
from decisis_local.stack.functions import Function
from tests.harness.moto_stack.backlog import Backlog

SWEEPS_A_MINUTE = 60
SWEEP_SECONDS = 60 / SWEEPS_A_MINUTE
RETRY_SECONDS = 1.0
POLL_SECONDS = 0.05
GRACE_SECONDS = 3.0
# Busy invocations share one interpreter with the API, so few run at once. One that has lasted longer
# than a moment is taken to be waiting, and counts only against the template's maximum.
BUSY_LIMIT = 4
BUSY_SECONDS = 0.25

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pump:
    backlogs: list[Backlog]
    sweeper: Function

    def sweep(self, **detail: Any) -> None:
        scheduled = {"source": "aws.events", "detail-type": "Scheduled Event", "time": clock.now()}
        self.sweeper.invoke({**scheduled, "id": clock.new_id(), "detail": detail})

    @contextmanager
    def running(self, *, restarted: bool) -> Iterator[None]:
        """Deliver and sweep in the background. A restarted sweeper knows that the queues are lost."""
        stop = threading.Event()
        threads = [_start(_Poller(backlog).run, stop) for backlog in self.backlogs]
        threads.append(_start(self._keep_sweeping, stop, restarted))
        try:
            yield
        finally:
            stop.set()
            _join(threads)

    def _keep_sweeping(self, stop: threading.Event, restarted: bool) -> None:
        detail = {"restarted": True} if restarted else {}
        while not stop.is_set():
            try:
                self.sweep(**detail)
                detail = {}
            except Exception:
                _log.exception("%s failed.", self.sweeper.name)
            # A timer stays due until its worker has seen it. Sweeping into a backlog would only repeat it.
            for _ in range(SWEEPS_A_MINUTE):
                if stop.wait(SWEEP_SECONDS) or not any(backlog.has_waiting() for backlog in self.backlogs):
                    break


class _Poller:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        self._started_at: dict[threading.Thread, float] = {}

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            if self._has_room() and (batch := self._backlog.take()):
                self._started_at[_start(self._backlog.deliver, batch, RETRY_SECONDS)] = time.monotonic()
            else:
                stop.wait(POLL_SECONDS / 10 if self._started_at else POLL_SECONDS)
        _join(list(self._started_at))

    def _has_room(self) -> bool:
        self._started_at = {thread: at for thread, at in self._started_at.items() if thread.is_alive()}
        busy = sum(time.monotonic() - at < BUSY_SECONDS for at in self._started_at.values())
        return busy < BUSY_LIMIT and len(self._started_at) < self._backlog.concurrency


def _start(target: Any, *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=target, args=arguments, daemon=True)
    thread.start()
    return thread


def _join(threads: list[threading.Thread]) -> None:
    """Wait only briefly: every step may die, and the sweeper finds what was left."""
    deadline = time.monotonic() + GRACE_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
