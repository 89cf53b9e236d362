"""Fan-outs and timers, each by its kind."""

from collections.abc import Callable

from decisis.edge.worker import worker
from decisis.features.assistance.precedent import on_precedent
from decisis.features.assistance.proposals import propose
from decisis.features.deciding.triggers import on_new_data, on_schedule
from decisis.features.fanout.chunks import fan_out
from decisis.features.hosted import refresh
from decisis.features.lifecycle.catching_up import on_catch_up
from decisis.features.log.checkpoints import send_checkpoint
from decisis.features.log.sequencer import sequence
from decisis.features.reviews.inbox import expire
from decisis.features.standing.search import index_subjects
from decisis.features.tasks.closing import on_timer
from decisis.store.timers import Job

_BY_KIND: dict[str, Callable[[Job], None]] = {
    "catch_up": on_catch_up,
    "checkpoint": send_checkpoint,
    "data_trigger": on_new_data,
    "fan_out": fan_out,
    "precedent": on_precedent,
    "proposal": propose,
    "refresh": refresh.on_timer,
    "review_expiry": expire,
    "schedule": on_schedule,
    "sequencer": sequence,
    "subject_index": index_subjects,
    "task": on_timer,
}


@worker
def handler(job: Job) -> None:
    _BY_KIND[job.timer](job)
