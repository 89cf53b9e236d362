"""Signed statements of the log's size and root: on request, and each day as an event."""

from decisis import clock
from decisis.core.proof.log import Checkpoint
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import LogCheckpoint
from decisis.features.log.tree import Tree
from decisis.features.runs.signing import sign
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record, Timer
from decisis.store.timers import Job


class DailyCheckpoint(Record):
    def key(self) -> keys.Key:
        return keys.DAILY_CHECKPOINT

    def timer(self) -> Timer:
        return Timer("checkpoint", clock.later(86_400))


def checkpoint(reader: Reader) -> Checkpoint:
    tree = Tree(reader)
    claims = {"size": tree.head.size, "root": tree.root(tree.head.size), "at": clock.now()}
    return Checkpoint.model_validate(claims | {"signature": sign(claims)})


def send_checkpoint(job: Job) -> None:
    if daily := job.record(DailyCheckpoint):
        job.scope.commit(daily, emit(LogCheckpoint.model_validate(checkpoint(job.scope).model_dump())))
