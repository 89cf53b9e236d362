"""Work over an app's whole history. It has its own queue, so that live runs never wait for it."""

from collections.abc import Callable

from decisis.edge.worker import worker
from decisis.store.timers import Job

_BY_KIND: dict[str, Callable[[Job], None]] = {}


@worker
def handler(job: Job) -> None:
    _BY_KIND[job.timer](job)
