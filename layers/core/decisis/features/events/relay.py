"""Hand jobs on: events to the bus, everything else to the queue of its worker."""

from collections import defaultdict
from collections.abc import Sequence

from decisis.aws import messaging
from decisis.core import codec
from decisis.features.events import outbox
from decisis.store.timers import Job

_QUEUES = {"run": "RUN", "delivery": "SEND"}


def relay(jobs: Sequence[Job]) -> None:
    queued: defaultdict[str, list[messaging.Message]] = defaultdict(list)
    events = []
    for job in jobs:
        if job.timer != outbox.TIMER:
            message = messaging.Message(codec.encode(job.model_dump()).decode(), job.lane)
            queued[_QUEUES.get(job.timer, "WORK")].append(message)
        elif event := job.record(outbox.Event):
            events.append((event.type, _detail(job, event)))
    messaging.publish(events)
    for queue, messages in queued.items():
        messaging.enqueue(queue, messages)


def _detail(job: Job, event: outbox.Event) -> str:
    """The bus has a size limit, so large data is left off. Webhooks read the outbox and get it whole."""
    detail = {
        "workspace_id": job.scope.workspace_id,
        "event_id": event.id,
        "at": event.at,
        "job": job.model_dump(),
    }
    whole = codec.encode(detail | {"data": event.data})
    if len(whole) <= messaging.MAX_DETAIL_BYTES:
        return whole.decode()
    ids = {name: value for name, value in event.data.items() if name.endswith("_id")}
    return codec.encode(detail | {"data": ids, "truncated": True}).decode()
