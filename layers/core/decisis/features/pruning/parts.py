"""The objects that a run or a table is stored in. Where a root is lost or damaged, it stands for all."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from decisis.core.ledger.parts import Fetch
from decisis.core.ledger.stored_episode import StoredEpisode, episode_parts
from decisis.core.ledger.stored_table import StoredTable
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.features.datasets.models import DataVersion, NamedSource, all_sources
from decisis.features.runs.models import Run
from decisis.features.shards.models import ShardRun
from decisis.ports.ledger import Corrupt, Missing
from decisis.store import keys
from decisis.store.reader import Reader


def roots_of_run(run: Run | ShardRun) -> set[str]:
    return {root for root in (run.input_root, run.episode_root, run.matrix_root) if root}


def parts_of_run(run: Run | ShardRun, fetch: Fetch) -> set[str]:
    parts = roots_of_run(run)
    for root in roots_of_run(run):
        with suppress(Missing, Corrupt):
            parts.update(
                Matrix(root, fetch).parts() if root == run.matrix_root else episode_parts(root, fetch)
            )
    return parts


def frozen_tables(episode_root: str | None, fetch: Fetch) -> list[str]:
    """The roots of those that are stored on their own."""
    with suppress(Missing, Corrupt):
        reads = StoredEpisode(episode_root, fetch).head.reads.values() if episode_root else ()
        return [read.table for read in reads if isinstance(read.table, str)]
    return []


def side_objects_of_tables(roots: Iterable[str], fetch: Fetch) -> dict[str, list[str]]:
    """By the part that stands for them."""
    found = {}
    for root in roots:
        with suppress(Missing, Corrupt):
            if anchor := (table := StoredTable(root, fetch)).anchor:
                found[anchor] = table.head.side_objects
    return found


def versions_of_table(reader: Reader, source_id: str) -> list[str]:
    return [each.content_hash for each in reader.query(DataVersion, keys.data_versions(source_id))]


def parts_of_table(reader: Reader, source_id: str) -> Iterator[str]:
    """Of all its versions."""
    for root in versions_of_table(reader, source_id):
        yield root
        with suppress(Missing, Corrupt):
            table = StoredTable(root, reader.fetch)
            yield from filter(None, [table.anchor, *table.head.chunks])


def parts_of_all_tables(reader: Reader) -> set[str]:
    kinds = ("reference_table", "data_product")
    sources = [source for kind in kinds for source in all_sources(reader, NamedSource, kind)]
    return {part for source in sources for part in parts_of_table(reader, source.id)}
