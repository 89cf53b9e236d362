"""Tables and episodes as parts. The same content always gives the same bytes."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Any

import msgspec

from decisis.core.engine.episode import Adjudication, Episode, PersonalInput, Source
from decisis.core.language.values import as_json
from decisis.core.ledger.input_paths import with_values
from decisis.core.ledger.parts import FORMAT, INLINE_SIZE, Fetch, Packed, Part, get, put
from decisis.core.ledger.side_objects import SideObject
from decisis.core.ledger.stored_table import StoredTable, TableHead, head_of, put_anchor
from decisis.core.tabular.table import Table
from decisis.core.unknown import ERASED

__all__ = [
    "Fetch",
    "Packed",
    "StoredEpisode",
    "episode_parts",
    "pack_episode",
    "pack_table",
    "side_objects_of",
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
    personal: list[tuple[str, ...]] = msgspec.field(default_factory=list)
    """The paths at which `input` holds commitments."""
    side_object: str | None = None


def pack_table(table: Table) -> Packed:
    parts: dict[str, bytes] = {}
    put_anchor(head := head_of(table, parts), parts)
    return Packed(put(parts, head), parts)


def unpack_table(root: str, fetch: Fetch) -> Table:
    return StoredTable(root, fetch).whole


def table_rows(root: str, fetch: Fetch, start: int, limit: int) -> list[dict[str, Any]]:
    stored = StoredTable(root, fetch)
    page = stored.take(range(stored.head.size)[start : start + limit])
    return [page.shown_row(position) for position in range(page.size)]


def pack_episode(episode: Episode) -> Packed:
    parts: dict[str, bytes] = {}
    personal = episode.personal
    document, tables = (personal.committed, personal.tables) if personal else (episode.input, {})
    long = {
        name: head_of(tables.get(name) or Table.of_rows(rows), parts)
        for name, rows in document.items()
        if name in tables or (_is_long(rows) and not (personal and _has_path(personal, name)))
    }
    head = _EpisodeHead(
        FORMAT,
        episode.now,
        document | dict.fromkeys(long),
        long,
        {name: _frozen(source, parts) for name, source in sorted(episode.reads.items())},
        [(each.a, each.b, each.same, each.confidence) for each in episode.adjudications],
    )
    if personal:
        head.personal, head.side_object = list(personal.paths), personal.side_object
    return Packed(put(parts, head), parts)


def _has_path(personal: PersonalInput, name: str) -> bool:
    return any(path[0] == name for path in personal.paths)


def _frozen(source: Source, parts: dict[str, bytes]) -> _FrozenRead:
    keys = None if source.keys is None else sorted(source.keys)
    return _FrozenRead(source.locator, source.packed or head_of(source.table, parts), keys)


def unpack_episode(root: str, fetch: Fetch) -> Episode:
    stored = StoredEpisode(root, fetch)
    return stored.episode(None, {name: stored[name] for name in stored.head.reads})


def episode_parts(root: str, fetch: Fetch) -> list[str]:
    """The root and every hash beneath it."""
    stored = StoredEpisode(root, fetch)
    own = {name: read.table for name, read in stored.head.reads.items() if isinstance(read.table, str)}
    anchors = filter(None, (stored.table(name).anchor for name in own))
    chunks = [chunk for name in stored for chunk in stored.table(name).head.chunks]
    chunks += [chunk for head in stored.head.input_rows.values() for chunk in head.chunks]
    return list(dict.fromkeys([root, *own.values(), *anchors, *chunks]))


def side_objects_of(root: str, fetch: Fetch, *, own: bool = False) -> dict[str, set[str] | None]:
    """Each with the columns that the episode has of it, or None for all.

    With `own`, those of the tables that are stored on their own are left out.
    """
    stored = StoredEpisode(root, fetch)
    shared = {name for name, read in stored.head.reads.items() if own and isinstance(read.table, str)}
    heads = [stored.table(name).head for name in stored.head.reads if name not in shared]
    found: dict[str, set[str] | None] = {stored.head.side_object: None} if stored.head.side_object else {}
    for head in [*heads, *stored.head.input_rows.values()]:
        found |= {name: {*(found.get(name) or ()), *head.personal} for name in head.side_objects}
    return found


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
            name: StoredTable(rows, self._fetch).whole
            for name, rows in head.input_rows.items()
            if input_keys is None or name in input_keys
        }
        rows = {name: table.rows(0, table.size) for name, table in long.items()}
        adjudications = tuple(Adjudication(*each) for each in head.adjudications)
        tables = {name: table for name, table in long.items() if table.personal}
        if not (head.personal or tables):
            return Episode(head.input | rows, head.now, reads, adjudications)
        document, erased = self._opened_input()
        personal = PersonalInput(tuple(head.personal), head.side_object, head.input | rows, tables, erased)
        return Episode(document | rows, head.now, reads, adjudications, personal)

    def shown_input(self) -> dict[str, Any]:
        """Without its long lists. An erased value is null."""
        document, erased = self._opened_input()
        return as_json(document) if erased else document

    def _opened_input(self) -> tuple[dict[str, Any], int]:
        """With the values at its personal paths, and how many of those are erased."""
        if self.head.side_object is None:
            return self.head.input, 0
        side_object, values = SideObject.fetched(self._fetch, self.head.side_object), []

        def opened(column: str, cell: Any) -> Any:
            values.extend(side_object.opened(column, [0], [cell]))
            return values[-1]

        return with_values(self.head.input, self.head.personal, opened), values.count(ERASED)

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
