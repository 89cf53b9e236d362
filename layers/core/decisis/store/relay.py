"""Hand jobs on: events to the bus, everything else to the queue of its worker."""

from collections import defaultdict
from collections.abc import Sequence

from decisis.core import codec
from decisis.ports.jobs import MAX_DETAIL_BYTES, Message, queue_of
from decisis.store import outbox
from decisis.store.backend import backend
from decisis.store.reader import record_in
from decisis.store.timers import Job


def relay(jobs: Sequence[Job]) -> None:
    queued: defaultdict[str, list[Message]] = defaultdict(list)
    for job in jobs:
        if job.timer != outbox.TIMER:
            queued[queue_of(job.timer)].append(Message(codec.encode(job.model_dump()).decode(), job.lane))
    for queue, messages in queued.items():
        backend().jobs.enqueue(queue, messages)
    _publish([job for job in jobs if job.timer == outbox.TIMER])


def _publish(jobs: Sequence[Job]) -> None:
    """An event that has left the outbox was dispatched already, and is not announced again."""
    items = backend().table.get_many([job.address for job in jobs])
    events = [(job, record_in(outbox.Event, items[job.address])) for job in jobs if job.address in items]
    backend().jobs.publish([(event.type, _detail(job, event)) for job, event in events])


def _detail(job: Job, event: outbox.Event) -> str:
    """The bus has a size limit, so large data is left off. Webhooks read the outbox and get it whole."""
    detail = {
        "workspace_id": job.scope.workspace_id,
        "event_id": event.id,
        "at": event.at,
        "job": job.model_dump(),
    }
    whole = codec.encode(detail | {"data": event.data})
    if len(whole) <= MAX_DETAIL_BYTES:
        return whole.decode()
    ids = {name: value for name, value in event.data.items() if name.endswith("_id")}
    return codec.encode(detail | {"data": ids, "truncated": True}).decode()
