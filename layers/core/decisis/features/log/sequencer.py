"""A run's last commit leaves a pending leaf, and one sequencer appends those. So no run waits for another."""

import heapq
import time
from collections.abc import Iterator
from itertools import islice

from decisis import clock
from decisis.features.log.checkpoints import DailyCheckpoint
from decisis.features.log.tree import LogIndex, Tree
from decisis.features.runs.pending_leaf import PendingLeaf
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Change, Record, Remove, Timer, Wake
from decisis.store.scope import Scope, until_uncontended
from decisis.store.timers import Job

_A_COMMIT = 45
"""A leaf takes two writes, and the head and the tiles need the rest."""
_REST_SECONDS = 1
"""Between two rounds, so that leaves gather."""
_WORTH_A_ROUND = 10
"""Where fewer leaves than this come in that time, appending each alone costs less."""
_SHIFT_SECONDS = 60


class Sequencer(Record):
    """While it is there and not `leaving`, it will look for pending leaves again."""

    leaving: bool = False
    resting: bool = False
    """It has had its first round, which comes at once."""

    def key(self) -> keys.Key:
        return keys.SEQUENCER

    def timer(self) -> Timer:
        return Timer("sequencer", clock.later(_REST_SECONDS), recovery=True)


def wake_sequencer(scope: Scope) -> None:
    until_uncontended(lambda: scope.commit(*leaves_seen_to(scope)))


def leaves_seen_to(reader: Reader) -> list[Change]:
    """Changes for one commit, after which each leaf that is pending now is appended or has its sequencer.

    Under load there are none, which costs one read. A lone leaf is not worth a job.
    """
    sequencer = reader.get(Sequencer, keys.SEQUENCER) or Sequencer(leaving=True)
    if not sequencer.leaving:
        return []
    tree = Tree(reader)
    if tree.head.appended_at <= clock.later(-_REST_SECONDS / _WORTH_A_ROUND):
        batch = list(islice(_pending(reader), _WORTH_A_ROUND))
        if len(batch) < _WORTH_A_ROUND:
            return _appended(reader, tree, batch) if batch else []
    sequencer.leaving = False
    return [Wake(sequencer)]


def sequence(job: Job) -> None:
    if (sequencer := job.record(Sequencer)) is None:
        return
    scope = job.scope
    was_resting, sequencer.resting = sequencer.resting, True
    if _append_pending(scope) < (_WORTH_A_ROUND if was_resting else 1):
        sequencer.leaving = True
        scope.commit(sequencer)
        if next(_pending(scope), None) is None:
            scope.commit(Remove(sequencer))
            return
    sequencer.leaving = False
    scope.commit(sequencer)


def _pending(reader: Reader) -> Iterator[PendingLeaf]:
    shards = [reader.query(PendingLeaf, span) for span in keys.PENDING_LEAVES]
    return heapq.merge(*shards, key=lambda each: (each.sealed_at, each.leaf.run_id))


def _append_pending(scope: Scope) -> int:
    """How many there were."""
    tree, pending, found = Tree(scope), _pending(scope), 0
    deadline = time.monotonic() + _SHIFT_SECONDS
    while time.monotonic() < deadline and (batch := list(islice(pending, _A_COMMIT))):
        scope.commit(*_appended(scope, tree, batch))
        found += len(batch)
    return found


def _appended(reader: Reader, tree: Tree, batch: list[PendingLeaf]) -> list[Change]:
    """The head's revision lets only one append at a time."""
    known = reader.get_many(LogIndex, [keys.log_index(each.leaf.run_id) for each in batch])
    logged = {each.run_id for each in known}
    leaves = [each.leaf for each in batch if each.leaf.run_id not in logged]
    indexes = [LogIndex(run_id=leaf.run_id, index=at) for at, leaf in enumerate(leaves, tree.head.size)]
    daily = [] if tree.head.revision else [DailyCheckpoint()]
    tree.head.appended_at = clock.now()
    return [*tree.append(leaves), *indexes, *map(Remove, batch), *daily]
