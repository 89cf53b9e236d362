"""The table's stream: records that were saved to be worked on at once."""

from decisis.edge.worker import worker
from decisis.features.events.relay import relay
from decisis.store.timers import Job


@worker
def handler(job: Job) -> None:
    relay([job])
