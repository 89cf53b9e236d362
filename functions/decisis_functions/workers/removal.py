"""Pruning and erasure, and the upgrade that they wait for. Only this worker's role may delete objects."""

from collections.abc import Callable
from functools import partial
from typing import Any

from decisis.edge.worker import worker
from decisis.features.erasure.work import ERASURE
from decisis.features.pruning.expiry import PRUNING, on_retention
from decisis.features.pruning.locked import try_again
from decisis.features.pruning.removal import MARKING, on_removal
from decisis.features.shards.jobs import Work, on_shard, on_walk
from decisis.features.upgrade.format_1 import on_upgrade
from decisis.store.timers import Job

_WALKS: list[Work[Any]] = [PRUNING, MARKING, ERASURE]
_BY_KIND: dict[str, Callable[[Job], None]] = {
    "locked_copies": try_again,
    "removal": on_removal,
    "removal_shard": partial(on_shard, {work.model.KIND: work for work in _WALKS}),
    "retention": on_retention,
    "upgrade": on_upgrade,
    **{work.model.KIND: partial(on_walk, work) for work in _WALKS},
}


@worker
def handler(job: Job) -> None:
    _BY_KIND[job.timer](job)
