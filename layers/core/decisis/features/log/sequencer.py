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
from decisis.store.records import Record, Remove, Timer, Wake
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
    """Call it after a leaf was committed. Under load it costs one read."""

    def attempt() -> None:
        sequencer = scope.get(Sequencer, keys.SEQUENCER) or Sequencer(leaving=True)
        if sequencer.leaving and not _append_if_quiet(scope):
            sequencer.leaving = False
            scope.commit(Wake(sequencer))

    until_uncontended(attempt)


def _append_if_quiet(scope: Scope) -> bool:
    """A lone leaf is not worth a job. Whether none is left."""
    tree = Tree(scope)
    if tree.head.appended_at > clock.later(-_REST_SECONDS / _WORTH_A_ROUND):
        return False
    if batch := list(islice(_pending(scope), _A_COMMIT)):
        _append(scope, tree, batch)
    return len(batch) < _A_COMMIT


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
        _append(scope, tree, batch)
        found += len(batch)
    return found


def _append(scope: Scope, tree: Tree, batch: list[PendingLeaf]) -> None:
    """The head's revision lets only one append at a time."""
    known = scope.get_many(LogIndex, [keys.log_index(each.leaf.run_id) for each in batch])
    logged = {each.run_id for each in known}
    leaves = [each.leaf for each in batch if each.leaf.run_id not in logged]
    indexes = [LogIndex(run_id=leaf.run_id, index=at) for at, leaf in enumerate(leaves, tree.head.size)]
    daily = None if tree.head.revision else DailyCheckpoint()
    tree.head.appended_at = clock.now()
    scope.commit(*tree.append(leaves), *indexes, *map(Remove, batch), daily)
