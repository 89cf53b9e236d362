"""One thread for the deadlines of all connections. A thread for each costs as much as a small exchange."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_changed = threading.Condition()
_deadlines: dict[Callable[[], None], float] = {}
_next_look: float | None = None
"""When the thread wakes by itself, or None while there is no thread."""


@contextmanager
def calling_at(deadline: float, action: Callable[[], None]) -> Iterator[None]:
    """Call `action`, which must be quick, if the block lasts past this monotonic time."""
    global _next_look
    with _changed:
        _deadlines[action] = deadline
        if _next_look is None:
            threading.Thread(target=_watch, daemon=True).start()
            _next_look = deadline
        elif deadline < _next_look:
            _changed.notify()
    try:
        yield
    finally:
        with _changed:
            _deadlines.pop(action, None)


def _watch() -> None:
    global _next_look
    with _changed:
        while _deadlines:
            action = min(_deadlines, key=_deadlines.__getitem__)
            _next_look = _deadlines[action]
            if (left := _next_look - time.monotonic()) > 0:
                _changed.wait(left)
            else:
                del _deadlines[action]
                action()
        _next_look = None
