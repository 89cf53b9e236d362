"""Work over an app's whole history. It has its own queue, so that live runs never wait for it."""

from decisis.edge.worker import worker
from decisis.features.backtests import work
from decisis.features.shards.jobs import on_shard, on_walk
from decisis.store.timers import Job

_BY_KIND = {each.model.KIND: each for each in (work.WORK,)}


@worker
def handler(job: Job) -> None:
    if job.timer == "shard":
        on_shard(_BY_KIND, job)
    else:
        on_walk(_BY_KIND[job.timer], job)
