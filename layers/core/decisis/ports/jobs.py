"""Jobs on their way to the workers. A job may arrive twice or late, and a worker allows for both."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

MAX_DETAIL_BYTES = 24_000
"""Ten events of this size fit one PutEvents call."""

_QUEUES = {
    "run": "RUN",
    "delivery": "SEND",
    "event": "DISPATCH",
    "backtest": "HISTORY",
    "shard": "HISTORY",
    "erasure": "REMOVAL",
    "locked_copies": "REMOVAL",
    "marking": "REMOVAL",
    "pruning": "REMOVAL",
    "removal": "REMOVAL",
    "removal_shard": "REMOVAL",
    "retention": "REMOVAL",
    "upgrade": "REMOVAL",
}


class Message(NamedTuple):
    body: str
    """A job as JSON."""
    group: str | None
    """The job's lane. The other lanes are served first while one has many jobs under way."""


class Jobs(Protocol):
    def enqueue(self, queue: str, messages: Sequence[Message]) -> None: ...

    def publish(self, events: Sequence[tuple[str, str]]) -> None:
        """Announce pairs of event type and detail. The `job` in each detail reaches the dispatcher."""


def queue_of(timer: str) -> str:
    """The queue whose worker handles this kind of timer."""
    return _QUEUES.get(timer, "WORK")
