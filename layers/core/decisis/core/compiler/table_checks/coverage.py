"""Searches a box of the table's space for a point that none of some rows match."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from math import prod
from operator import and_

from decisis.core.compiler.table_checks.dimensions import Dimension
from decisis.core.language.tables.index import lowest, members, row_set

Box = tuple[int, ...]
"""A set of regions in each dimension."""
Point = tuple[int, ...]

_COMPARED_ROWS = 12


class OutOfSteps(Exception):
    """Whether rows cover a space is as hard as satisfiability, so the search has a limit."""


class Coverage:
    def __init__(self, dimensions: Sequence[Dimension], size: int, steps: int) -> None:
        self._dimensions = dimensions
        self._rows = [each.rows for each in dimensions]
        self.steps = steps
        self.space: Box = tuple(each.everywhere for each in dimensions)
        self.boxes: list[Box] = [tuple(each.cells[row] for each in dimensions) for row in range(size)]
        self._all = (1 << size) - 1
        by_volume = sorted(range(size), key=lambda row: -volume(self.boxes[row]))
        self._largest = [row_set(by_volume[: 4**power]) for power in range(1, 8)]

    def matching(self, point: Point) -> int:
        return reduce(and_, map(list.__getitem__, self._rows, point), self._all)

    def uncovered(self, box: Box, rows: int) -> Iterator[Point]:
        """Points of the box that none of the rows match, one for each gap.

        A row that matches a corner is cut out of the box, and the search goes on in the pieces that are left.
        """
        pieces, gaps = [box] if all(box) else [], list[Box]()
        while pieces:
            self._spend(1 + len(gaps) // 4)
            piece = pieces.pop()
            point = tuple(map(lowest, piece))
            if found := self.matching(point) & rows:
                cut = self._best(piece, found)
            elif known := next((gap for gap in gaps if _holds(gap, point)), None):
                cut = known
            else:
                gaps.append(cut := self._gap_around(point, box, rows))
                yield point
            pieces += _without(piece, cut)

    def uncovered_by_tiles(self) -> Iterator[Point]:
        """As `uncovered`, for rows that are all apart: then their volumes tell where something is missing."""
        missing = volume(self.space) - sum(map(volume, self.boxes))
        if not missing:
            return
        box, tiles = self.space, self.boxes
        while (widest := max(map(int.bit_count, box))) > 1:
            at = [regions.bit_count() for regions in box].index(widest)
            lower = row_set(islice(members(box[at]), widest // 2))
            for regions in (lower, box[at] ^ lower):
                half = (*box[:at], regions, *box[at + 1 :])
                inside = [own for tile in tiles if all(own := tuple(map(and_, tile, half)))]
                if sum(map(volume, inside)) < volume(half):
                    break
            box, tiles = half, inside
        point = tuple(map(lowest, box))
        gap = self._gap_around(point, self.space, self._all)
        if volume(gap) == missing:
            yield point
            return
        found = False
        try:
            for each in self.uncovered(self.space, self._all):
                found = True
                yield each
        except OutOfSteps:
            yield from () if found else [point]
            raise

    def escapes(self, box: Box, rows: int) -> bool:
        """Whether the box has a point that none of the rows match. Corners are the likeliest."""
        ends = [(lowest(regions), regions.bit_length() - 1) for regions in box]
        for corner in range(min(2 ** len(box), 32)):
            if not self.matching(tuple(pair[corner >> at & 1] for at, pair in enumerate(ends))) & rows:
                return True
        pieces = [box]
        while pieces:
            self._spend(1)
            piece = pieces.pop()
            if not (found := self.matching(tuple(map(lowest, piece))) & rows):
                return True
            pieces += _without(piece, self._best(piece, found))
        return False

    def _best(self, piece: Box, rows: int) -> Box:
        """Of the largest of these rows, the one that takes the most out of the piece."""
        if rows.bit_count() == 1:
            return self.boxes[rows.bit_length() - 1]
        largest = next((some for each in self._largest if (some := rows & each).bit_count() > 4), rows)
        boxes = [self.boxes[row] for row in islice(members(largest), _COMPARED_ROWS)]
        self._spend(len(boxes) // 4)
        return max(boxes, key=lambda box: prod(map(int.bit_count, map(and_, box, piece))))

    def _gap_around(self, point: Point, box: Box, rows: int) -> Box:
        """The point, widened in one dimension after another for as long as no row matches."""
        gap, meeting = [], [own[region] for own, region in zip(self._rows, point, strict=True)]
        for at, own in enumerate(self._rows):
            others = reduce(and_, meeting[:at] + meeting[at + 1 :], rows)
            free = [region for region in members(box[at]) if not own[region] & others]
            self._spend(box[at].bit_count() // 100)
            if self._dimensions[at].kind not in (str, bool) and len(free) < box[at].bit_count():
                free = _run_around(point[at], free, box[at])
            gap.append(row_set(free))
            meeting[at] = reduce(int.__or__, map(own.__getitem__, free))
        return tuple(gap)

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps


def volume(box: Box) -> int:
    return prod(map(int.bit_count, box))


def _holds(box: Box, point: Point) -> bool:
    return all(regions >> region & 1 for regions, region in zip(box, point, strict=True))


def _without(piece: Box, cut: Box) -> list[Box]:
    """The piece less the cut, as boxes that are apart."""
    common = tuple(map(and_, piece, cut))
    return [
        (*common[:at], own ^ common[at], *piece[at + 1 :])
        for at, own in enumerate(piece)
        if own != common[at]
    ]


def _run_around(region: int, free: list[int], regions: int) -> list[int]:
    """Two gaps in a scale are two findings, so a gap ends at the nearest region that is covered."""
    covered = regions ^ row_set(free)
    below = (covered & (1 << region) - 1).bit_length()
    above = region + lowest(covered >> region) if covered >> region else regions.bit_length()
    return [each for each in free if below <= each < above]
