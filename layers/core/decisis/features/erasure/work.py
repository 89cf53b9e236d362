"""What an erasure does in a shard, and at its end."""

from contextlib import suppress
from datetime import datetime

from pydantic import Field

from decisis.core import codec
from decisis.core.ledger.side_objects import SideObject
from decisis.core.ledger.stored_episode import side_objects_of
from decisis.core.refusals import Unavailable
from decisis.core.shapes import Shape
from decisis.features.erasure.cutting import SIDE_OBJECT, TABLE, TableVersion, cut
from decisis.features.erasure.matching import Matcher
from decisis.features.erasure.models import MOST_LISTED, Erasure, Outcome, Remainder
from decisis.features.erasure.remaining import IN_VERDICTS, Search, in_standing_decisions
from decisis.features.pruning.locked import locked_objects
from decisis.features.pruning.pruning import prune_runs
from decisis.features.pruning.removal import require_removed
from decisis.features.shards.jobs import Work
from decisis.features.shards.models import Shard, ShardRun
from decisis.features.standing.refused import hashing_key
from decisis.parallel import in_parallel
from decisis.ports.ledger import Missing
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.scope import Scope


class _Findings(Shape):
    cells: dict[str, int] = Field(default_factory=dict)
    """By side object, since shards may meet the same one."""
    runs: int = 0
    pruned_runs: int = 0
    remaining: list[Remainder] = Field(default_factory=list)
    has_pruned: bool = False
    """Whether one of the shard's runs was pruned before it could be searched."""


class _ShardWork:
    def __init__(self, scope: Scope, erasure: Erasure) -> None:
        assert erasure.value_hash, "it is kept until all shards are done"
        self._scope, self._erasure = scope, erasure
        self._matcher = Matcher(hashing_key(scope), erasure.value_hash)
        self._search = Search(scope, self._matcher)
        self._erased: dict[str, int] = {}
        self._found = _Findings()

    def findings(self, shard: Shard) -> _Findings:
        scope, erasure = self._scope, self._erasure
        if shard.of == SIDE_OBJECT:
            in_parallel(self._erase, [name for (name,) in shard.items(scope, erasure, tuple[str])])
        elif shard.of == TABLE:
            for version in shard.items(scope, erasure, TableVersion):
                with suppress(Missing):  # It was deleted meanwhile.
                    self._in_table(version)
        else:
            for run in shard.runs(scope, erasure):
                if run.pruned or not self._in_run(shard.app_id, run):
                    self._found.has_pruned = True
            if erasure.whole_runs and self._found.remaining:
                self._prune(shard.app_id)
        self._found.cells = {name: cells for name, cells in self._erased.items() if cells}
        return self._found

    def _erase(self, name: str) -> int:
        """How many cells this erasure has taken from a side object, now or before."""

        def change(data: bytes) -> bytes | None:
            side_object = SideObject.fetched(lambda _: data, name)
            is_changed = side_object.erase(self._erasure.id, self._matcher.rows)
            self._erased[name] = side_object.cells_erased_by(self._erasure.id)
            return codec.encode(side_object) if is_changed else None

        if name not in self._erased:
            backend().side_objects.rewrite(self._scope.workspace_id, name, change)
        return self._erased.get(name, 0)

    def _in_table(self, table: TableVersion) -> None:
        locator = f"{'dp' if table.kind == 'data_product' else 'ref'}:{table.name}"
        if locators := self._search.in_table(table.root, locator):
            place = Remainder(
                kind=table.kind, source_id=table.source_id, version=table.version, locators=locators
            )
            self._found.remaining.append(place)

    def _in_run(self, app_id: str, run: ShardRun) -> bool:
        """False if it was pruned meanwhile."""
        try:
            names = side_objects_of(run.episode_root or run.input_root, self._search.fetch)
            self._found.runs += sum(map(self._erase, names)) > 0
            locators = self._search.in_run(run)
        except Missing:
            return False
        if locators:
            place = Remainder(kind="run", app_id=app_id, run_id=run.id, locators=locators)
            self._found.remaining.append(place)
        return True

    def _prune(self, app_id: str) -> None:
        """What is left in `remaining` says why."""
        holders, self._found.remaining = self._found.remaining, []
        run_ids = [each.run_id or "" for each in holders]
        kept = prune_runs(self._scope, app_id, run_ids, self._erasure.actor, cause="erasure")
        self._found.pruned_runs = len(holders) - len(kept)
        for run_id, place in zip(run_ids, holders, strict=True):
            place.kept = kept.get(run_id, "standing_decision")
            if run_id not in kept:
                place.locators = [each for each in place.locators if each.startswith(IN_VERDICTS)]
            if place.locators:
                self._found.remaining.append(place)


def in_shard(scope: Scope, erasure: Erasure, shard: Shard) -> None:
    found = _ShardWork(scope, erasure).findings(shard)
    erasure.save_file(scope, f"found-{shard.name}.json", codec.encode(found.model_dump()))


def finish(scope: Scope, erasure: Erasure, shards: list[Shard]) -> None:
    if erasure.value_hash is None:  # An earlier attempt has saved the outcome.
        return
    require_removed(scope, before=erasure.id)  # Also of deleted tables, which are not searched.
    backend().table.scrub()
    backend().transfers.purge(scope.workspace_id, datetime.fromisoformat(erasure.created_at))
    erasure.outcome = _added_up(scope, erasure, shards, Matcher(hashing_key(scope), erasure.value_hash))
    # Only now is the hash of no more use. The second scrub is for the pages that held it.
    erasure.value_hash = None
    scope.commit(erasure)
    with suppress(Unavailable):
        backend().table.scrub()


ERASURE = Work(Erasure, keys.erasure, in_shard, finish, cut)


def _added_up(scope: Scope, erasure: Erasure, shards: list[Shard], matcher: Matcher) -> Outcome:
    outcome, cells = Outcome(), dict[str, int]()
    remaining, with_pruned_runs = list[Remainder](), set[str]()
    files = in_parallel(lambda shard: erasure.file(scope, f"found-{shard.name}.json"), shards)
    for shard, data in zip(shards, files, strict=True):
        found = _Findings.model_validate(codec.decode_stored(data))
        cells |= found.cells
        outcome.runs += found.runs
        outcome.pruned_runs += found.pruned_runs
        remaining += found.remaining
        if found.has_pruned:
            with_pruned_runs.add(shard.app_id)
    listed = {each.run_id for each in remaining}
    remaining += [
        Remainder(kind="run", app_id=app_id, run_id=run_id, locators=locators, kept="standing_decision")
        for app_id in sorted(with_pruned_runs)
        for run_id, locators in in_standing_decisions(scope, matcher, app_id).items()
        if run_id not in listed
    ]
    outcome.remaining, outcome.remaining_total = remaining[:MOST_LISTED], len(remaining)
    outcome.cells, outcome.locked_objects = sum(cells.values()), locked_objects(scope)
    return outcome
