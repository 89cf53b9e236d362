"""A way to stop an evaluation whose steps do not cover its work, as in edition 1.

The core has no clock, so its caller brings the guard. Without one, as in `verify`, nothing is stopped.
A guard can only fail a whole run. It never changes what a run decides.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Overrun(Exception):
    """The run takes too much time or memory. The message says which."""


class Guard(Protocol):
    def check(self, steps: int, coming_bytes: int) -> None:
        """Raise `Overrun` if the work so far, or the memory that is about to be needed, is too much."""


_maker: ContextVar[Callable[[], Guard] | None] = ContextVar("guard_maker", default=None)
_active: ContextVar[tuple[Guard, Callable[[], int]] | None] = ContextVar("guard", default=None)


@contextmanager
def guarded_by(maker: Callable[[], Guard] | None) -> Iterator[None]:
    """Each evaluation in this block that needs a guard gets a new one from `maker`."""
    token = _maker.set(maker)
    try:
        yield
    finally:
        _maker.reset(token)


@contextmanager
def watching(steps: Callable[[], int]) -> Iterator[None]:
    """Around one evaluation. `steps` tells how many it has counted so far."""
    maker = _maker.get()
    token = _active.set(maker and (maker(), steps))
    try:
        yield
    finally:
        _active.reset(token)


def check(coming_bytes: int = 0) -> None:
    """Called wherever edition 1 does work that it does not count."""
    if active := _active.get():
        guard, steps = active
        guard.check(steps(), coming_bytes)
