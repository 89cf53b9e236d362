"""The walk that finds out which withdrawn objects a run still needs."""

from functools import lru_cache
from typing import ClassVar

from decisis.core import codec
from decisis.features.pruning.parts import parts_of_run, roots_of_run
from decisis.features.pruning.withdrawing import write_anew
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.models import Shard, WorkspaceWalk
from decisis.parallel import in_parallel
from decisis.store import keys
from decisis.store.scope import Scope

WITHDRAWN_FILE = "withdrawn.json"
_HEADS_KEPT = 64


class Marking(WorkspaceWalk):
    KIND: ClassVar[str] = "marking"

    only_roots: bool
    """No root of a run lies beneath another, so for those alone no object has to be read."""

    def key(self) -> keys.Key:
        return keys.marking(self.id)

    def takes(self, run: RunOutline) -> bool:
        return run.pruned_at is None


def keep_needed(scope: Scope, walk: Marking, shard: Shard) -> None:
    runs, fetch = shard.runs(scope, walk), lru_cache(_HEADS_KEPT)(scope.fetch)
    found = (
        map(roots_of_run, runs)
        if walk.only_roots
        else in_parallel(lambda run: parts_of_run(run, fetch), runs)
    )
    needed = {part for parts in found for part in parts}
    needed &= set(codec.decode_stored(walk.file(scope, WITHDRAWN_FILE)))
    write_anew(scope, needed)
    walk.save_file(scope, f"needed-{shard.name}.json", codec.encode(sorted(needed)))


def found_needed(scope: Scope, walk: Marking, shards: list[Shard]) -> set[str]:
    files = in_parallel(lambda shard: walk.file(scope, f"needed-{shard.name}.json"), shards)
    return {name for data in files for name in codec.decode_stored(data)}
