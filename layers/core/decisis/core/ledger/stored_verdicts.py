"""A run's verdicts in parts: outcomes, decisions and outputs, never prose. A page fetches what it shows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import msgspec

from decisis.core import codec
from decisis.core.engine.rulings import Ruling
from decisis.core.ledger.parts import CHUNK_SIZE, FORMAT, INLINE_SIZE, Fetch, Packed, Part, get, put
from decisis.core.refusals import Unreadable
from decisis.core.shapes import suggestion
from decisis.core.tabular.table import Table
from decisis.core.verdicts import RULE_OUTCOMES, Outcome, RuleOutcome, Subject, Summary

if TYPE_CHECKING:
    from decisis.core.engine.bound_episode import BoundEpisode
    from decisis.core.engine.result import Result

_ROWS_HASH_LENGTH = 32


class _Index(Part):
    """Enough of each subject to filter by."""

    keys: list[str | None]
    rulings: list[Ruling]
    ruling_of: list[int]


class _Chunk(_Index):
    outputs: list[msgspec.Raw]
    rows: list[list[int]]
    rows_hashes: list[str]
    teams: dict[int, dict[str, str | None]] = msgspec.field(default_factory=dict)
    if_passed: list[str | None] = msgspec.field(default_factory=list)


class _Head(Part):
    summary: dict[str, Any]
    by_cards: bool
    readings: dict[str, Any]
    """How the subjects' columns were read, so that a few rows can be read alike without the rest."""
    chunk_size: int
    chunks: list[str]
    index: str | None = None
    inline: _Chunk | None = None


@dataclass(frozen=True)
class Selection:
    """`status` without `rule` matches any rule, and `rule` without `status` where that rule applied."""

    rolled: Outcome | None = None
    auto: bool | None = None
    rule: str | None = None
    status: RuleOutcome | None = None
    subject_key: str | None = None
    decision: str | None = None


def pack_matrix(result: "Result") -> Packed:
    parts: dict[str, bytes] = {}
    size = len(result.rulings)
    head = _Head(FORMAT, result.summary.model_dump(), result.by_cards, _readings(result), INLINE_SIZE, [])
    if size <= INLINE_SIZE:
        head.inline = _chunk(result, range(size))
    else:
        spans = (range(size)[start : start + CHUNK_SIZE] for start in range(0, size, CHUNK_SIZE))
        head.chunk_size, head.chunks = CHUNK_SIZE, [put(parts, _chunk(result, span)) for span in spans]
        head.index = put(parts, _index(result, range(size)))
    return Packed(put(parts, head), parts)


def _readings(result: "Result") -> dict[str, Any]:
    if not (result.groups and result.by_cards):
        return {}
    sheet = result.groups.sheet
    return {name: sheet.reading(name) for name in sorted(result.bound.logic.fields_of(sheet.read))}


def _index(result: "Result", span: range) -> _Index:
    rulings = result.rulings[span.start : span.stop]
    numbers = {ruling: number for number, ruling in enumerate(dict.fromkeys(rulings))}
    keys = list(result.keys[span.start : span.stop])
    return _Index(FORMAT, keys, list(numbers), [numbers[ruling] for ruling in rulings])


def _chunk(result: "Result", span: range) -> _Chunk:
    index, groups = _index(result, span), result.groups
    outputs = [msgspec.Raw(codec.canonical(result.outputs_of(position))) for position in span]
    rows = [list(groups.rows_of(position)) if groups else [] for position in span]
    if groups:
        table = groups.sheet.table.committed
        hashes = [_rows_hash([table.stored_row(row) for row in own]) for own in rows]
    else:
        hashes = [
            _rows_hash(
                [
                    result.bound.episode.committed_input(),
                    *_rows_of(each.committed for each in _files(result.bound)),
                ]
            )
        ]
    teams = {offset: result.teams[at] for offset, at in enumerate(span) if at in result.teams}
    if_passed = list(result.if_passed[span.start : span.stop])
    return _Chunk(FORMAT, index.keys, index.rulings, index.ruling_of, outputs, rows, hashes, teams, if_passed)


def hash_of_values(bound: "BoundEpisode", rows: Sequence[int]) -> str:
    """What a subject's `rows_hash` would be without commitments. It confirms a guess, so is never stored."""
    if subjects := bound.logic.content.logic.subjects:
        table = bound.sheet(subjects.read).table
        return _rows_hash([table.stored_row(row) for row in rows])
    return _rows_hash([bound.episode.input, *_rows_of(_files(bound))])


def _files(bound: "BoundEpisode") -> list[Table]:
    """Of a single decision whose input came as a file. Only one with a key is compared with a later run."""
    logic, sources = bound.logic, bound.episode.reads
    names = [name for name, read in logic.reads.items() if logic.key and read.kind == "input"]
    return [sources[name].table for name in names if name in sources]


def _rows_of(tables: Iterable[Table]) -> list[dict[str, Any]]:
    return [table.stored_row(row) for table in tables for row in range(table.size)]


def _rows_hash(rows: Sequence[dict[str, Any]]) -> str:
    return codec.sha256(b"".join(sorted(map(codec.canonical, rows))))[:_ROWS_HASH_LENGTH]


class Matrix:
    def __init__(self, root: str, fetch: Fetch) -> None:
        self.root = root
        self._fetch = fetch
        self._head = get(fetch, root, _Head)
        self._chunks: dict[int, _Chunk] = {}
        self.summary = Summary.model_validate(self._head.summary)
        self.size = self.summary.subjects
        self.by_cards = self._head.by_cards
        self.readings = self._head.readings
        self._rule_ids = [counts.rule_id for counts in self.summary.rules]

    def parts(self) -> list[str]:
        """The root and every hash beneath it."""
        return [self.root, *self._head.chunks, *([self._head.index] if self._head.index else [])]

    def subjects(self, start: int = 0, stop: int | None = None) -> list[Subject]:
        return [self.subject(position) for position in range(self.size)[start:stop]]

    def subjects_in_parts_over(self, size: int) -> Iterator[Subject]:
        """All that could take more than `size` bytes themselves. No other part is decoded."""
        step = self._head.chunk_size
        for number, part in enumerate(self._head.chunks or [self.root]):
            if len(self._fetch(part)) > size:
                yield from self.subjects(number * step, (number + 1) * step)

    def subject(self, position: int) -> Subject:
        chunk, offset = self._locate(position)
        outputs = codec.decode_stored(chunk.outputs[offset])
        ruling = chunk.rulings[chunk.ruling_of[offset]]
        rows_hash, teams = chunk.rows_hashes[offset], chunk.teams.get(offset)
        if_passed = chunk.if_passed[offset] if chunk.if_passed else None
        return ruling.subject(chunk.keys[offset], outputs, self._rule_ids, rows_hash, teams, if_passed)

    @property
    def keys(self) -> Sequence[str | None]:
        return self._index.keys

    def rows_of(self, position: int) -> list[int]:
        chunk, offset = self._locate(position)
        return chunk.rows[offset]

    def select(self, where: Selection, start: int, limit: int) -> tuple[list[int], int | None]:
        """The first positions from `start` on that match, and the position of the next match."""
        if where.rule is not None and where.rule not in self._rule_ids:
            hint = suggestion(where.rule, self._rule_ids)
            raise Unreadable("invalid_query", f"rule: this run has no card '{where.rule[:200]}'.{hint}")
        positions = iter(range(self.size)[start:])
        if where != Selection():
            index, key = self._index, where.subject_key
            fits = [self._fits(ruling, where) for ruling in index.rulings]
            positions = (
                at for at in positions if fits[index.ruling_of[at]] and key in (None, index.keys[at])
            )
        return list(islice(positions, limit)), next(positions, None)

    def _fits(self, ruling: Ruling, where: Selection) -> bool:
        if where.rolled not in (None, ruling.outcome) or where.auto not in (None, ruling.auto):
            return False
        if where.decision not in (None, ruling.decision):
            return False
        if where.rule is None and where.status is None:
            return True
        wanted = [where.status] if where.status else RULE_OUTCOMES[:-1]
        return any(
            where.rule in (None, rule_id) and RULE_OUTCOMES[code] in wanted
            for rule_id, code in zip(self._rule_ids, ruling.rules, strict=True)
        )

    @cached_property
    def _index(self) -> _Index:
        return get(self._fetch, self._head.index, _Index) if self._head.index else self._locate(0)[0]

    def _locate(self, position: int) -> tuple[_Chunk, int]:
        number, offset = divmod(position, self._head.chunk_size)
        if number not in self._chunks:
            self._chunks[number] = self._head.inline or get(self._fetch, self._head.chunks[number], _Chunk)
        return self._chunks[number], offset
