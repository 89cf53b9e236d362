"""The tree as it is stored, in tiles. A tile only grows, so a reader needs no more than the size."""

from collections.abc import Iterator

from pydantic import Field

from decisis.core.proof import merkle
from decisis.core.proof.log import Leaf, LogEntry
from decisis.core.refusals import Conflict
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record

_HEIGHT = 6
_WIDTH = 1 << _HEIGHT


class Head(Record):
    size: int = 0
    appended_at: str = ""

    def key(self) -> keys.Key:
        return keys.LOG_HEAD


class Tile(Record):
    """Up to 64 leaves at level 0, and above it the roots of up to 64 full tiles of the level below."""

    level: int
    number: int
    leaves: list[Leaf] = Field(default_factory=list)
    roots: list[str] = Field(default_factory=list)

    def key(self) -> keys.Key:
        return keys.log_tile(self.level, self.number)

    @property
    def width(self) -> int:
        return len(self.leaves) + len(self.roots)

    def root_of(self, start: int, count: int) -> bytes:
        leaves = [merkle.leaf_hash(leaf.data) for leaf in self.leaves[start:][:count]]
        return merkle.root_of(leaves or list(map(bytes.fromhex, self.roots[start:][:count])))


class LogIndex(Record):
    """Where a run is in the log. It is written once, so no run is appended twice."""

    run_id: str
    index: int

    def key(self) -> keys.Key:
        return keys.log_index(self.run_id)


class Tree:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._tiles: dict[tuple[int, int], Tile] = {}
        self.head = reader.get(Head, keys.LOG_HEAD) or Head()

    def root(self, size: int) -> str:
        return merkle.root(self.subtree, size).hex()

    def subtree(self, height: int, index: int) -> bytes:
        level, rest = divmod(height, _HEIGHT)
        number, start = divmod(index << rest, _WIDTH)
        return self._tile(level, number, start + (1 << rest)).root_of(start, 1 << rest)

    def entries(self, start: int, limit: int) -> Iterator[LogEntry]:
        for index in range(self.head.size)[start : start + limit]:
            number, offset = divmod(index, _WIDTH)
            yield LogEntry(index=index, **vars(self._tile(0, number, offset + 1).leaves[offset]))

    def append(self, leaves: list[Leaf]) -> list[Record]:
        """Returns the records that have changed."""
        changed: dict[keys.Key, Record] = {self.head.key(): self.head}
        for leaf in leaves:
            tile = self._tile(0, *divmod(self.head.size, _WIDTH))
            tile.leaves.append(leaf)
            changed[tile.key()] = tile
            while tile.width == _WIDTH:
                root = tile.root_of(0, _WIDTH).hex()
                tile = self._tile(tile.level + 1, *divmod(tile.number, _WIDTH))
                tile.roots.append(root)
                changed[tile.key()] = tile
            self.head.size += 1
        return list(changed.values())

    def _tile(self, level: int, number: int, least_width: int) -> Tile:
        if (tile := self._tiles.get((level, number))) is None:
            stored = self._reader.get(Tile, keys.log_tile(level, number))
            tile = self._tiles[level, number] = stored or Tile(level=level, number=number)
        if tile.width < least_width:
            first = (number * _WIDTH + tile.width) * _WIDTH**level
            raise Conflict("log_damaged", f"A part of the log is gone, from entry {first:,} on.")
        return tile
