"""Looks a table up for many lanes at once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import and_, attrgetter, is_
from typing import Any

from decisis.core.language.lanes import Lanes
from decisis.core.language.overloads import Operation, bulk, refusal
from decisis.core.language.syntax import Node
from decisis.core.language.tables.cell_tests import Judge, Test
from decisis.core.language.tables.hit_policies import COMPUTED, CONFLICT, Match
from decisis.core.language.tables.index import ColumnIndex, members
from decisis.core.language.tables.table import DecisionTable, Input
from decisis.core.language.values import TOO_COSTLY, kind_of
from decisis.core.language.vectors import Column, gather, scatter, where
from decisis.core.unknown import Unknown

Evaluate = Callable[[Node, Lanes], Column]
Operations = Mapping[str, Operation]

_JUDGED_TOGETHER = 1000
"""Lanes that hold their own sets of rows at one time, which bounds the memory."""
_ROWS_ON_CREDIT = 2_000_000
"""The most matches that are gathered before they are paid for."""
_STEPS_A_TEST = 20
_MOST_NAMED = 10
_REFUSED = Match((), TOO_COSTLY)


@dataclass(slots=True)
class _Candidates:
    """The rows that one lane may still match, and why some of them cannot be judged."""

    rows: int
    unjudged: list[tuple[int, Unknown]] = field(default_factory=list)

    def match(self, table: DecisionTable) -> Match:
        doubted = 0
        for rows, _ in self.unjudged:
            doubted |= rows
        found = table.match(self.rows & ~doubted, self.rows & doubted)
        if found.blocking is None:
            return found
        return found._replace(value=next(why for rows, why in self.unjudged if rows >> found.blocking & 1))


def look_up(table: DecisionTable, lanes: Lanes, evaluate: Evaluate, operations: Operations) -> Column:
    together = _ROWS_ON_CREDIT // len(table.numbers) if table.policy.takes_many else lanes.size
    results: list[Any] = []
    for start in range(0, lanes.size, together):
        some = lanes.narrowed(range(lanes.size)[start : start + together])
        results += _results(table, some, evaluate, operations)
    return Column(results)


def _results(table: DecisionTable, lanes: Lanes, evaluate: Evaluate, operations: Operations) -> list[Any]:
    inputs = [_admitted(each, evaluate(each.tree, lanes)) for each in table.inputs]
    matches, rest = _by_index(table, inputs, lanes.size)
    for start in range(0, len(rest), _JUDGED_TOGETHER):
        picks = rest[start : start + _JUDGED_TOGETHER]
        values = [gather(column.values, picks) for column in inputs]
        scatter(matches, picks, _judged(table, values, lanes.narrowed(picks), evaluate, operations))
    if table.policy.takes_many:
        refused = lanes.charge(lambda lane: max(len(matches[lane].rows) - 1, 0), measured=True)
        scatter(matches, refused, repeat(_REFUSED))
    results = list(map(attrgetter("value"), matches))
    if computed := where(map(is_, results, repeat(COMPUTED))):
        own = gather(matches, computed)
        scatter(results, computed, _computed(table, own, lanes.narrowed(computed), evaluate))
    lanes.notes.hits.append((lanes.subjects, list(map(attrgetter("tally"), matches))))
    for trail, match, result in zip(lanes.trails or (), matches, results, strict=False):
        trail.matches[_told(table, match, result)] = None
    return results


def _admitted(column: Input, values: Column) -> Column:
    return Column(list(map(column.admitted, values.values))) if column.domain else values


def _by_index(table: DecisionTable, inputs: Sequence[Column], size: int) -> tuple[list[Match], Sequence[int]]:
    """The matches of the lanes that the index settles, in C loops, and the other lanes."""
    if not table.indexed or size == 1:
        return [_REFUSED] * size, range(size)
    rows: Iterator[int] = repeat(table.all_rows, size)
    rest: set[int] = set()
    for column, values in zip(table.inputs, inputs, strict=True):
        usual = [
            kind for kind in values.kinds if kind in column.index.ends and column.index.axis(kind).certain
        ]
        if len(usual) != 1:
            rest.update(where(column.index.split(value)[1] for value in values.values))
            rows = map(and_, rows, (passed for passed, _ in map(column.index.split, values.values)))
            continue
        axis, cells = column.index.axis(usual[0]), values.values
        if len(values.kinds) > 1:
            odd = where(kind_of(cell) is not axis.kind for cell in cells)
            rest.update(odd)
            scatter(cells := cells.copy(), odd, repeat(axis.ends[0]))
        rows = map(and_, rows, axis.rows_of_each(cells))
    return list(map(table.match, rows)), sorted(rest)


def _judged(
    table: DecisionTable, inputs: list[list[Any]], lanes: Lanes, evaluate: Evaluate, operations: Operations
) -> list[Match]:
    """Lane by lane: for values that some cell cannot judge, and for cells that are computed."""
    candidates = [_Candidates(table.all_rows) for _ in range(lanes.size)]
    for column, values in zip(table.inputs, inputs, strict=True):
        for own, value in zip(candidates, values, strict=True):
            passed, unjudged = column.index.split(value)
            own.rows &= passed | unjudged
            if unjudged:
                why = value if type(value) is Unknown else refusal(value)
                own.unjudged.append((unjudged, Unknown(why.reason, why.field or column.tree.label)))
    for column, values in zip(table.inputs, inputs, strict=True):
        if not table.indexed:
            _try_tests(column.index, values, candidates, lanes, evaluate, operations)
    return [own.match(table) for own in candidates]


def _try_tests(
    index: ColumnIndex,
    values: list[Any],
    candidates: list[_Candidates],
    lanes: Lanes,
    evaluate: Evaluate,
    operations: Operations,
) -> None:
    """A computed cell is evaluated only in the lanes where its row can still match."""
    judge = Judge(index.leniency, operations)
    wanted = [own.rows & index.unindexed(value) for own, value in zip(candidates, values, strict=True)]
    prices = [
        rows and rows.bit_count() * (_STEPS_A_TEST + bulk(values[at])) for at, rows in enumerate(wanted)
    ]
    scatter(wanted, lanes.charge(prices.__getitem__, measured=False), repeat(0))
    asked: dict[Test, dict[int, int]] = {}
    for lane, rows in enumerate(wanted):
        for row in members(rows):
            by_lane = asked.setdefault(index.tests[row], {})
            by_lane[lane] = by_lane.get(lane, 0) | 1 << row
    # In the table's order, so that a lane's steps and evidence do not depend on its neighbours.
    for test in sorted(asked, key=index.first_rows.__getitem__):
        picks, some = list(asked[test]), lanes.narrowed(list(asked[test]))
        ends = {end: _paid(end, some, evaluate) for _, end in test.comparisons()}
        for at, lane in enumerate(picks):
            own_ends = {end: each[at] for end, each in ends.items()}
            truth = judge.passes(test, values[lane], own_ends.__getitem__)
            if isinstance(truth, Unknown):
                candidates[lane].unjudged.append((asked[test][lane], truth))
            elif not truth:
                candidates[lane].rows &= ~asked[test][lane]


def _paid(node: Node, lanes: Lanes, evaluate: Evaluate) -> list[Any]:
    """The values of a cell's expression, charged for its size and for theirs."""
    refused = set(lanes.charge(lambda _: node.size, measured=False))
    picks = [lane for lane in range(lanes.size) if lane not in refused]
    values: list[Any] = [TOO_COSTLY] * lanes.size
    column = evaluate(node, lanes.narrowed(picks))
    scatter(values, picks, column.values)
    if picks and column.bulky:
        scatter(values, lanes.charge(lambda lane: bulk(values[lane]), measured=True), repeat(TOO_COSTLY))
    return values


def _computed(table: DecisionTable, matches: list[Match], lanes: Lanes, evaluate: Evaluate) -> list[Any]:
    """Each output expression is evaluated once, over the lanes that matched a row with it."""
    policy = table.policy
    results = [policy.results_of(match.rows) for match in matches]
    asked: dict[Node, dict[int, Any]] = {}
    for lane, own in enumerate(results):
        for result in own:
            asked.setdefault(result, {})[lane] = None
    for result in sorted(asked, key=attrgetter("source")):
        picks = list(asked[result])
        asked[result] = dict(zip(picks, _paid(result, lanes.narrowed(picks), evaluate), strict=True))
    return [
        policy.fold(match.rows, [asked[result][lane] for result in own])
        for lane, (match, own) in enumerate(zip(matches, results, strict=True))
    ]


def _told(table: DecisionTable, match: Match, result: Any) -> str:
    """What an explanation says of a lookup."""
    if match.blocking is not None:
        return f"row {table.numbers[match.blocking]} of {table.name} cannot be judged"
    if not match.rows:
        return f"no row of {table.name} matched" + (
            ", so its default applies" if table.policy.default else ""
        )
    *others, last = [str(table.numbers[row]) for row in match.rows[:_MOST_NAMED]]
    if len(match.rows) > _MOST_NAMED:
        others, last = [*others, last], f"{len(match.rows) - _MOST_NAMED:,} more"
    rows = f"rows {', '.join(others)} and {last}" if others else f"row {last}"
    return f"{rows} of {table.name} {'conflict' if result is CONFLICT else 'matched'}"
