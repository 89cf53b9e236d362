"""Workers share one interpreter and one moto with the API, so they let a waiting caller go first."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MOMENT_SECONDS = 0.25
"""How long a request has the right of way, and so the longest that a worker waits before one AWS call."""

in_background: ContextVar[bool] = ContextVar("in_background", default=False)

_changed = threading.Condition()
_ends: dict[object, float] = {}


@contextmanager
def taken() -> Iterator[None]:
    request = object()
    with _changed:
        _ends[request] = time.monotonic() + MOMENT_SECONDS
    try:
        yield
    finally:
        with _changed:
            del _ends[request]
            _changed.notify_all()


def give() -> None:
    """Wait for the requests under way, but for none that comes later: steady traffic starves no worker."""
    if not in_background.get():
        return
    with _changed:
        ahead = dict(_ends)
        left = max(ahead.values(), default=0) - time.monotonic()
        _changed.wait_for(lambda: ahead.keys().isdisjoint(_ends), max(left, 0))
