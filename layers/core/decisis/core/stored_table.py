"""A table in parts, of which a reader fetches only those that hold the rows it wants."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, groupby
from typing import Any

import msgspec

from decisis.core import codec
from decisis.core.parts import CHUNK_SIZE, FORMAT, INLINE_SIZE, Fetch, Part, get, put
from decisis.core.table import Origin, Table


class _Chunk(Part):
    cells: msgspec.Raw
    """Rows for a table of JSON origin, else columns."""


class TableHead(Part):
    origin: Origin
    size: int
    names: list[str]
    """Empty for a table of JSON origin, whose rows name their own keys."""
    chunk_size: int
    chunks: list[str]
    inline: _Chunk | None = None


def head_of(table: Table, parts: dict[str, bytes]) -> TableHead:
    """The table's chunks go into `parts`."""
    names = [] if table.origin == "json" else table.names

    def chunk(start: int, stop: int) -> _Chunk:
        columns = [table.column(name)[start:stop] for name in names]
        cells = table.rows(start, stop) if table.origin == "json" else columns
        return _Chunk(FORMAT, msgspec.Raw(codec.encode(cells)))

    if table.size <= INLINE_SIZE:
        return TableHead(FORMAT, table.origin, table.size, names, INLINE_SIZE, [], chunk(0, table.size))
    chunks = [put(parts, chunk(start, start + CHUNK_SIZE)) for start in range(0, table.size, CHUNK_SIZE)]
    return TableHead(FORMAT, table.origin, table.size, names, CHUNK_SIZE, chunks)


class StoredTable:
    def __init__(self, head: TableHead | str, fetch: Fetch) -> None:
        self.head = get(fetch, head, TableHead) if isinstance(head, str) else head
        self._fetch = fetch

    @cached_property
    def whole(self) -> Table:
        pieces = [codec.decode_stored(self._cells(number)) for number in range(len(self.head.chunks) or 1)]
        return self._joined(pieces, self.head.size)

    def take(self, positions: Sequence[int]) -> Table:
        """The rows at ascending positions."""
        pieces, size = [], self.head.chunk_size
        for number, among in groupby(positions, lambda position: position // size):
            offsets = [position % size for position in among]
            if self.head.origin == "json":
                rows = msgspec.json.decode(self._cells(number), type=list[msgspec.Raw])
                pieces.append([codec.decode_stored(rows[offset]) for offset in offsets])
            else:
                columns = codec.decode_stored(self._cells(number))
                pieces.append([[column[offset] for offset in offsets] for column in columns])
        return self._joined(pieces, len(positions))

    def _cells(self, number: int) -> msgspec.Raw:
        return (self.head.inline or get(self._fetch, self.head.chunks[number], _Chunk)).cells

    def _joined(self, pieces: list[list[Any]], size: int) -> Table:
        if self.head.origin == "json":
            return Table.of_rows(list(chain.from_iterable(pieces)))
        columns = {
            name: list(chain.from_iterable(piece[at] for piece in pieces))
            for at, name in enumerate(self.head.names)
        }
        return Table.of_columns(columns, size, self.head.origin)
