"""A table in parts, of which a reader fetches only those that hold the rows it wants."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby
from typing import Any

import msgspec

from decisis.core import codec
from decisis.core.ledger.parts import CHUNK_SIZE, FORMAT, INLINE_SIZE, Fetch, Part, get, put
from decisis.core.ledger.side_objects import SideObject
from decisis.core.tabular.table import Origin, PersonalCells, Table
from decisis.core.unknown import ERASED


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
    warnings: list[str] = msgspec.field(default_factory=list)
    assumed_encoding: str | None = None
    has_formats: bool = False
    personal: list[str] = msgspec.field(default_factory=list)
    """The columns whose cells are commitments."""
    personal_texts: list[str] = msgspec.field(default_factory=list)
    side_objects: list[str] = msgspec.field(default_factory=list)
    """One for every `CHUNK_SIZE` rows."""


class _SideObjects(Part):
    names: list[str]


def put_anchor(head: TableHead, parts: dict[str, bytes]) -> str | None:
    """A part that a stored table shares with all that are cut from it, as it does their side objects.

    Those are needed for as long as this part is.
    """
    return put(parts, _SideObjects(FORMAT, head.side_objects)) if head.side_objects else None


def head_of(table: Table, parts: dict[str, bytes]) -> TableHead:
    """The table's chunks go into `parts`."""
    names = [] if table.origin == "json" else table.names
    personal, cells_of = table.personal, table.committed

    def chunk(start: int, stop: int) -> _Chunk:
        columns = [cells_of.column(name)[start:stop] for name in names]
        cells = cells_of.rows(start, stop) if table.origin == "json" else columns
        return _Chunk(FORMAT, msgspec.Raw(codec.encode(cells)))

    head = TableHead(FORMAT, table.origin, table.size, names, INLINE_SIZE, [])
    head.warnings, head.assumed_encoding = table.warnings, table.assumed_encoding
    head.has_formats = table.has_formats
    if personal:
        head.personal, head.side_objects = list(personal.columns), list(personal.side_objects)
        head.personal_texts = [name for name in personal.texts if name in personal.columns]
    if table.size <= INLINE_SIZE:
        head.inline = chunk(0, table.size)
    else:
        head.chunk_size = CHUNK_SIZE
        head.chunks = [put(parts, chunk(at, at + CHUNK_SIZE)) for at in range(0, table.size, CHUNK_SIZE)]
    return head


class StoredTable:
    def __init__(self, head: TableHead | str, fetch: Fetch) -> None:
        self.head = get(fetch, head, TableHead) if isinstance(head, str) else head
        self._fetch = fetch

    @property
    def anchor(self) -> str | None:
        return put_anchor(self.head, {})

    @cached_property
    def whole(self) -> Table:
        """Every chunk is fetched now, so the table needs no store later."""
        head = self.head
        chunks = [self._cells(number) for number in range(len(head.chunks) or 1)]
        if head.origin == "json":
            table = Table.of_rows(list(chain.from_iterable(map(codec.decode_stored, chunks))))
        else:
            columns = _Columns(head.names, [(_items(each), None) for each in chunks])
            table = Table.of_columns(columns, head.size, head.origin)
        table.warnings, table.assumed_encoding = head.warnings, head.assumed_encoding
        table.has_formats = head.has_formats
        return self._opened(table, range(head.size))

    def take(self, positions: Sequence[int]) -> Table:
        """The rows at ascending positions."""
        head = self.head
        pieces = [
            (_items(self._cells(number)), [position % head.chunk_size for position in among])
            for number, among in groupby(positions, lambda position: position // head.chunk_size)
        ]
        if head.origin == "json":
            table = Table.of_rows(
                [codec.decode_stored(rows[at]) for rows, offsets in pieces for at in offsets]
            )
        else:
            table = Table.of_columns(_Columns(head.names, pieces), len(positions), head.origin)
        return self._opened(table, positions)

    def _opened(self, committed: Table, positions: Sequence[int]) -> Table:
        """With the values of its personal cells."""
        head = self.head
        if not head.personal:
            return committed
        values: dict[str, list[Any]] = {name: [] for name in head.personal}
        for number, among in groupby(positions, lambda position: position // CHUNK_SIZE):
            side_object = SideObject.fetched(self._fetch, head.side_objects[number])
            rows = [position % CHUNK_SIZE for position in among]
            for name, cells in values.items():
                cells += side_object.opened(
                    name, rows, committed.column(name)[len(cells) : len(cells) + len(rows)]
                )
        counts = {name: sum(cell is ERASED for cell in cells) for name, cells in values.items()}
        erased = {name: count for name, count in counts.items() if count}
        table = committed.replaced(values)
        table.personal = PersonalCells(
            tuple(head.personal), tuple(head.side_objects), committed, erased, tuple(head.personal_texts)
        )
        return table

    def _cells(self, number: int) -> msgspec.Raw:
        return (self.head.inline or get(self._fetch, self.head.chunks[number], _Chunk)).cells


def _items(array: msgspec.Raw) -> list[msgspec.Raw]:
    return msgspec.json.decode(array, type=list[msgspec.Raw])


class _Columns(Mapping[str, list[Any]]):
    """Decoded when first read. A piece is a chunk's columns and the rows wanted of it, or None for all."""

    def __init__(
        self, names: list[str], pieces: Sequence[tuple[list[msgspec.Raw], list[int] | None]]
    ) -> None:
        self._numbers = {name: number for number, name in enumerate(names)}
        self._pieces = pieces
        self._decoded: dict[str, list[Any]] = {}

    def __getitem__(self, name: str) -> list[Any]:
        if name not in self._decoded:
            number = self._numbers[name]
            column: list[Any] = []
            for columns, offsets in self._pieces:
                cells = codec.decode_stored(columns[number])
                column += cells if offsets is None else [cells[offset] for offset in offsets]
            self._decoded[name] = column
        return self._decoded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)
