"""Pruning and erasure, and the upgrade that they wait for. Only this worker's role may delete objects."""

from collections.abc import Callable
from functools import partial
from typing import Any

from decisis.edge.worker import worker
from decisis.features.shards.jobs import Work, on_shard, on_walk
from decisis.features.upgrade.format_1 import on_upgrade
from decisis.store.timers import Job

_WALKS: list[Work[Any]] = []
_BY_KIND: dict[str, Callable[[Job], None]] = {
    "removal_shard": partial(on_shard, {work.model.KIND: work for work in _WALKS}),
    "upgrade": on_upgrade,
    **{work.model.KIND: partial(on_walk, work) for work in _WALKS},
}


@worker
def handler(job: Job) -> None:
    _BY_KIND[job.timer](job)
