"""Keeps a server's processes alive. They are forked, and so share the code that is already loaded."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

GRACE_SECONDS = 30.0
_RESTART_SECONDS = 1.0
_SWITCH_SECONDS = 0.001
_OBJECTS_A_COLLECTION = 10_000  # Python's 700 would start one several times in each request.
_STOPS = {signal.SIGINT, signal.SIGTERM}

_log = logging.getLogger(__name__)


class Part(NamedTuple):
    name: str
    running: Callable[[], AbstractContextManager[object]]
    """Entered in the part's own process, and left when that is told to stop."""


class Supervisor:
    """Its own process must have no other thread, and no open database."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = parts
        self._children: dict[Part, BaseProcess] = {}
        self._started_at: dict[Part, float] = {}
        self._lifeline, self._held_end = os.pipe()

    def start(self) -> None:
        gc.freeze()  # A collection would touch every object, and so copy the shared memory into each child.
        for part in self._parts:
            self._start(part)

    def watch(self) -> None:
        """Replace each process that ends, until this one is interrupted."""
        while True:
            wait([child.sentinel for child in self._children.values()])
            for part, child in list(self._children.items()):
                if not child.is_alive():
                    _log.error(
                        "The process for %s ended with %s, and starts again.", part.name, child.exitcode
                    )
                    time.sleep(max(0, self._started_at[part] + _RESTART_SECONDS - time.monotonic()))
                    self._start(part)

    def stop(self) -> None:
        """Let each finish what it has in hand. What is cut off is taken up at the next start."""
        deadline = time.monotonic() + GRACE_SECONDS
        try:
            for child in self._children.values():
                child.terminate()
            for child in self._children.values():
                child.join(max(0, deadline - time.monotonic()))
        finally:
            for child in self._children.values():
                child.kill()
                child.join()
            os.close(self._lifeline)
            os.close(self._held_end)

    def _start(self, part: Part) -> None:
        child = multiprocessing.get_context("fork").Process(target=self._live, args=[part], name=part.name)
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)  # The child inherits this, and so misses none.
        try:
            child.start()
            self._children[part], self._started_at[part] = child, time.monotonic()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)

    def _live(self, part: Part) -> None:
        os.close(self._held_end)
        # A thread that holds the turn to write must get the interpreter back soon from one that computes.
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(_OBJECTS_A_COLLECTION)
        threading.excepthook = _die
        threading.Thread(target=self._end_with_parent, daemon=True).start()
        with part.running():
            signal.sigwait({signal.SIGTERM})

    def _end_with_parent(self) -> None:
        os.read(self._lifeline, 1)
        os._exit(1)


def _die(failure: threading.ExceptHookArgs) -> None:
    """A process that has lost a thread would look alive and do nothing."""
    _log.error("A thread failed.", exc_info=failure.exc_value)
    os._exit(1)
