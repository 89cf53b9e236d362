"""What happens by the clock: the sweeper each second, and the removal of what has expired each minute."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SWEEP_SECONDS = 1.0
TIDY_SECONDS = 60.0

_log = logging.getLogger(__name__)


@contextmanager
def repeating(task: Callable[[], None], seconds: float) -> Iterator[None]:
    """At once, and then again after each pause, whether or not it failed."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            try:
                task()
            except Exception:
                _log.exception("%s failed.", task.__name__)
            stop.wait(seconds)

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
