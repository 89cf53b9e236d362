"""An erasure's shards: side objects, then versions of tables, then runs.

Side objects are listed from their store, so that one which no run or table names any more is erased too.
"""

from collections.abc import Iterator
from typing import get_args

import msgspec

from decisis.features.datasets.models import Dataset, DatasetKind, DataVersion, all_sources
from decisis.features.erasure.models import Erasure
from decisis.features.shards.cutting import RUN_COST, SHARD_COST, SHARDS_AT_ONCE, cut_more, new_shard
from decisis.features.shards.models import Shard
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.records import Wake
from decisis.store.scope import Scope

SIDE_OBJECT, TABLE = "side object", "table"
_SIDE_OBJECTS_A_SHARD = 250


class TableVersion(msgspec.Struct, array_like=True):
    source_id: str
    version: int
    kind: DatasetKind
    name: str
    root: str


def cut(scope: Scope, erasure: Erasure) -> None:
    if erasure.cutting == "runs":
        cut_more(scope, erasure)
        return
    erasure.status, erasure.resume_at = "running", None
    shards = (
        _of_side_objects(scope, erasure) if erasure.cutting == "side_objects" else _of_tables(scope, erasure)
    )
    scope.commit(*map(Wake, shards), Wake(erasure))


def _of_side_objects(scope: Scope, erasure: Erasure) -> list[Shard]:
    step = _SIDE_OBJECTS_A_SHARD
    names = backend().side_objects.names(scope.workspace_id, erasure.last_side_object, SHARDS_AT_ONCE * step)
    if not names:
        erasure.cutting = "tables"
        return []
    erasure.last_side_object = names[-1]
    pages = (names[start : start + step] for start in range(0, len(names), step))
    return [new_shard(scope, erasure, [(name,) for name in each], SIDE_OBJECT) for each in pages]


def _of_tables(scope: Scope, erasure: Erasure) -> list[Shard]:
    shards: list[Shard] = []
    for versions in _batches(scope, erasure.last_version):
        shards.append(new_shard(scope, erasure, versions, TABLE))
        erasure.last_version = versions[-1].source_id, versions[-1].version
        if len(shards) == SHARDS_AT_ONCE:
            return shards
    erasure.cutting = "runs"
    return shards


def _batches(scope: Scope, after: tuple[str, int]) -> Iterator[list[TableVersion]]:
    datasets = [(kind, each) for kind in get_args(DatasetKind) for each in all_sources(scope, Dataset, kind)]
    batch: list[TableVersion] = []
    cost = 0
    for kind, dataset in sorted(datasets, key=lambda each: each[1].id):
        if dataset.id < after[0]:
            continue
        first = keys.number_name(after[1] if dataset.id == after[0] else 0)
        for each in scope.query(DataVersion, keys.data_versions(dataset.id), after=first):
            batch.append(TableVersion(dataset.id, each.version, kind, dataset.name, each.content_hash))
            if (cost := cost + RUN_COST + each.row_count) >= SHARD_COST:
                yield batch
                batch, cost = [], 0
    if batch:
        yield batch
