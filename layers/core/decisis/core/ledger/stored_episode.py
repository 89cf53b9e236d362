"""Tables and episodes as parts. The same content always gives the same bytes."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Any

import msgspec

from decisis.core.engine.episode import Adjudication, Episode, Source
from decisis.core.ledger.parts import FORMAT, INLINE_SIZE, Fetch, Packed, Part, get, put
from decisis.core.ledger.stored_table import StoredTable, TableHead, head_of
from decisis.core.tabular.table import Table

__all__ = [
    "Fetch",
    "Packed",
    "StoredEpisode",
    "episode_parts",
    "pack_episode",
    "pack_table",
    "table_rows",
    "unpack_episode",
    "unpack_table",
]


class _FrozenRead(msgspec.Struct, omit_defaults=True):
    locator: str
    table: TableHead | str
    """A hash where the table is stored on its own."""
    keys: list[str] | None = None


class _EpisodeHead(Part):
    now: str
    input: dict[str, Any]
    input_rows: dict[str, TableHead]
    """Long lists of rows, which stand as null in `input`."""
    reads: dict[str, _FrozenRead]
    adjudications: list[tuple[str, str, bool, Decimal]]


def pack_table(table: Table) -> Packed:
    parts: dict[str, bytes] = {}
    return Packed(put(parts, head_of(table, parts)), parts)


def unpack_table(root: str, fetch: Fetch) -> Table:
    return StoredTable(root, fetch).whole


def table_rows(root: str, fetch: Fetch, start: int, limit: int) -> list[dict[str, Any]]:
    stored = StoredTable(root, fetch)
    page = stored.take(range(stored.head.size)[start : start + limit])
    return [page.shown_row(position) for position in range(page.size)]


def pack_episode(episode: Episode) -> Packed:
    parts: dict[str, bytes] = {}
    long = {
        name: head_of(Table.of_rows(rows), parts) for name, rows in episode.input.items() if _is_long(rows)
    }
    head = _EpisodeHead(
        FORMAT,
        episode.now,
        episode.input | dict.fromkeys(long),
        long,
        {name: _frozen(source, parts) for name, source in sorted(episode.reads.items())},
        [(each.a, each.b, each.same, each.confidence) for each in episode.adjudications],
    )
    return Packed(put(parts, head), parts)


def _frozen(source: Source, parts: dict[str, bytes]) -> _FrozenRead:
    keys = None if source.keys is None else sorted(source.keys)
    return _FrozenRead(source.locator, source.packed or head_of(source.table, parts), keys)


def unpack_episode(root: str, fetch: Fetch) -> Episode:
    stored = StoredEpisode(root, fetch)
    return stored.episode(None, {name: stored[name] for name in stored.head.reads})


def episode_parts(root: str, fetch: Fetch) -> list[str]:
    """The root and every hash beneath it."""
    stored = StoredEpisode(root, fetch)
    own = [read.table for read in stored.head.reads.values() if isinstance(read.table, str)]
    chunks = [chunk for name in stored for chunk in stored.table(name).head.chunks]
    chunks += [chunk for head in stored.head.input_rows.values() for chunk in head.chunks]
    return list(dict.fromkeys([root, *own, *chunks]))


def _is_long(value: Any) -> bool:
    return isinstance(value, list) and len(value) > INLINE_SIZE and set(map(type, value)) == {dict}


class StoredEpisode(Mapping[str, Source]):
    """Its reads and long inputs by name, each fetched when it is first asked for."""

    def __init__(self, root: str, fetch: Fetch) -> None:
        self.head = get(fetch, root, _EpisodeHead)
        self._fetch = fetch
        self._tables: dict[str, StoredTable] = {}
        long = {name: _FrozenRead(f"input:{name}", head) for name, head in self.head.input_rows.items()}
        self._reads = long | self.head.reads

    def table(self, name: str) -> StoredTable:
        if name not in self._tables:
            self._tables[name] = StoredTable(self._reads[name].table, self._fetch)
        return self._tables[name]

    def locator(self, name: str) -> str:
        return self._reads[name].locator

    def episode(self, input_keys: Collection[str] | None, reads: Mapping[str, Source]) -> Episode:
        """Of the long inputs, only those under `input_keys` are fetched; None is all."""
        head = self.head
        long = {
            name: StoredTable(rows, self._fetch).whole.rows(0, rows.size)
            for name, rows in head.input_rows.items()
            if input_keys is None or name in input_keys
        }
        return Episode(
            head.input | long, head.now, reads, tuple(Adjudication(*each) for each in head.adjudications)
        )

    def __getitem__(self, name: str) -> Source:
        read = self._reads[name]
        packed = read.table if isinstance(read.table, str) else None
        keys = None if read.keys is None else frozenset(read.keys)
        return Source(self.table(name).whole, read.locator, packed, keys)

    def __contains__(self, name: object) -> bool:
        return name in self._reads

    def __iter__(self) -> Iterator[str]:
        return iter(self._reads)

    def __len__(self) -> int:
        return len(self._reads)
