"""The bus's queue: each event becomes a delivery for every subscriber that wants it."""

from decisis.edge.worker import worker
from decisis.features.webhooks.dispatching import dispatch
from decisis.store.outbox import Event
from decisis.store.timers import Job


@worker
def handler(job: Job) -> None:
    if event := job.record(Event):
        dispatch(job.scope, event)
