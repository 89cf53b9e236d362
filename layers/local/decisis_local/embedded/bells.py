"""Tells a waiting worker at once that its queue has a job, across the processes of a server."""

import select
import socket
from collections.abc import Iterable
from contextlib import suppress


class Bell:
    """Only a hint: a worker also looks by itself. It has no lock that a death could leave held."""

    def __init__(self) -> None:
        self._ear, self._rope = socket.socketpair()
        self._ear.setblocking(False)
        self._rope.setblocking(False)

    def ring(self) -> None:
        with suppress(BlockingIOError):  # It is ringing already.
            self._rope.send(b".")

    def close(self) -> None:
        self._ear.close()
        self._rope.close()


def wait(bells: Iterable[Bell], seconds: float) -> None:
    ears = {bell._ear.fileno(): bell._ear for bell in bells}
    poll = select.poll()
    for descriptor in ears:
        poll.register(descriptor, select.POLLIN)
    for descriptor, _ in poll.poll(seconds * 1000):
        with suppress(BlockingIOError):  # Another process heard it first.
            ears[descriptor].recv(4096)
