"""The facts of a backtest: for each subject, what each side made of it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec

from decisis.core import codec
from decisis.core.backtest.plan import Plan
from decisis.core.backtest.result import ABSENT
from decisis.core.backtest.sweep_facts import SweepColumns
from decisis.core.backtest.table_facts import HIT_COLUMNS, spelt_hits
from decisis.core.compare.flips import Pairs, Side, own_changes, what_moved
from decisis.core.engine.rulings import Ruling
from decisis.core.language.values import as_json

_SUBJECTS_AT_ONCE = 20_000
_PATTERNS_KEPT = 50_000


class Decided(NamedTuple):
    side: Side
    measures: Mapping[str, Sequence[Any]]
    """One that could not be taken is missing."""


class Pattern(msgspec.Struct, frozen=True):
    """What many subjects have in common. Lists are JSON text, and `rules` has a digit for each card."""

    loose: bool
    """The subject belongs to its run alone, so no later run replaces it."""
    single: bool
    erased: bool
    """It read an erased cell on some side, so the rest says nothing of the change."""
    changed: str | None
    from_outcome: str
    from_decision: str
    from_held: bool
    from_acts: str
    from_rules: str
    to_outcome: str
    to_decision: str
    to_held: bool
    to_acts: str
    to_rules: str


class Facts(msgspec.Struct):
    """Some subjects, a column at a time. `run`, `pattern` and `sweep` are positions in their lists."""

    run_ids: list[str]
    ages: list[int]
    patterns: list[Pattern]
    sweeps: list[str]
    """Each a `Swept`, as JSON."""
    first_place: int
    """With the run's age, places give the subjects their order."""
    run: Sequence[int]
    key: Sequence[str | None]
    pattern: list[int]
    sweep: list[int]
    measures: list[Sequence[str | None]]
    """As `measure_columns` names them. Numbers are in plain decimal, and segments are JSON."""


def measure_columns(plan: Plan) -> list[str]:
    sums = [f"{side}_sum{n}" for n in range(len(plan.sums)) for side in ("from", "to")]
    swept = [
        f"at{point}_sum{plan.sums.index(name)}"
        for point in range(len(plan.points))
        for name in plan.swept_sums
    ]
    segments = [f"segment{n}" for n in range(len(plan.segments))]
    return [*sums, *swept, *segments, *(HIT_COLUMNS if has_tables(plan) else ())]


def has_tables(plan: Plan) -> bool:
    return bool(plan.baseline.logic.tables or plan.candidate.logic.tables)


class FactMaker:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._patterns: dict[Hashable, Pattern] = {}

    def facts(
        self, runs: Sequence[tuple[str, int]], old: Decided, new: Decided, points: Sequence[Decided | None]
    ) -> Iterator[Facts]:
        """`runs` are the ids and ages of the episodes that the sides decided."""
        before, after = old.side, new.side
        pairs = Pairs.of(before, after)
        size = len(pairs.before)
        keys = _either(pairs.old(before.keys), pairs.new(after.keys))
        owners = (
            _either(pairs.old(before.owners), pairs.new(after.owners or ()))
            if before.owners is not None
            else [0] * size
        )
        sides = [point and point.side for point in points]
        own: list[tuple[str, ...] | None] = [*own_changes(before, after, pairs)]
        for place in pairs.erased(
            before.erased, after.erased.union(*(each.erased for each in sides if each))
        ):
            own[place] = None
        columns: list[Sequence[Hashable]] = [pairs.old(before.rulings), pairs.new(after.rulings), own]
        sweep = SweepColumns(self._plan.swept_cards, before, after, sides, pairs) if points else None
        measures = list(self._measures(old, new, points, pairs))
        for start in range(0, size, _SUBJECTS_AT_ONCE):
            part = slice(start, start + _SUBJECTS_AT_ONCE)
            distinct, numbers = _numbered(columns, part)
            ways, sweep_numbers = _numbered(sweep.columns if sweep else [], part)
            yield Facts(
                run_ids=[run_id for run_id, _ in runs],
                ages=[age for _, age in runs],
                patterns=[self._pattern(before, after, each) for each in distinct],
                sweeps=list(map(sweep.swept, ways)) if sweep else [],
                first_place=start,
                run=list(owners[part]),
                key=list(keys[part]),
                pattern=numbers,
                sweep=sweep_numbers,
                measures=[as_text(values[part]) for as_text, values in measures],
            )

    def _pattern(self, before: Side, after: Side, found: tuple[Any, ...]) -> Pattern:
        if found not in self._patterns:
            if len(self._patterns) >= _PATTERNS_KEPT:
                self._patterns.clear()
            old, new, own = found
            moved = () if own is None else what_moved(before, after, old, new, own)
            self._patterns[found] = Pattern(
                all(ruling.loose for ruling in (old, new) if ruling),
                not (before.logic.batch or after.logic.batch),
                own is None,
                _json(moved) if moved else None,
                *_on_a_side(old),
                *_on_a_side(new),
            )
        return self._patterns[found]

    def _measures(
        self, old: Decided, new: Decided, points: Sequence[Decided | None], pairs: Pairs
    ) -> Iterator[tuple[Callable[[Sequence[Any]], Sequence[str | None]], Sequence[Any]]]:
        plan, nothing = self._plan, [None] * len(pairs.before)

        def of_old(name: str) -> Sequence[Any]:
            return pairs.old(old.measures[name]) if name in old.measures else nothing

        def of_new(name: str, side: Decided | None) -> Sequence[Any]:
            return pairs.new(side.measures[name]) if side and name in side.measures else nothing

        for name in plan.sums:
            yield from ((_numbers, of_old(name)), (_numbers, of_new(name, new)))
        for point in points:
            yield from ((_numbers, of_new(name, point)) for name in plan.swept_sums)
        for name in plan.segments:
            only_new = len(old.side.keys)
            yield _segments, [*of_old(name)[:only_new], *of_new(name, new)[only_new:]]
        for side, paired in ((old.side, pairs.old), (new.side, pairs.new)) if has_tables(plan) else ():
            yield list, paired(spelt_hits(side.hits, len(side.keys)))


def _numbered(columns: Sequence[Sequence[Hashable]], part: slice) -> tuple[list[tuple[Any, ...]], list[int]]:
    """The distinct rows in a part of some columns, and the position of each row among them."""
    positions: dict[tuple[Any, ...], int] = {}
    rows = zip(*(column[part] for column in columns), strict=True)
    numbers = [positions.setdefault(row, len(positions)) for row in rows]
    return list(positions), numbers


def _either(old: Sequence[Any], new: Sequence[Any]) -> Sequence[Any]:
    return (
        old if None not in old else [now if was is None else was for was, now in zip(old, new, strict=True)]
    )


def _on_a_side(ruling: Ruling | None) -> tuple[str, str, bool, str, str]:
    if ruling is None:
        return ABSENT, ABSENT, False, "[]", ""
    return ruling.outcome, ruling.decision, ruling.held, _json(ruling.acts), "".join(map(str, ruling.rules))


def _json(value: Any) -> str:
    return codec.encode(value).decode()


def _numbers(values: Sequence[Any]) -> Sequence[str | None]:
    if set(map(type, values)) <= {int, Decimal} and "E" not in "".join(texts := list(map(str, values))):
        return texts
    return [codec.plain(value) if type(value) in (int, Decimal) else None for value in values]


def _segments(values: Sequence[Any]) -> list[str]:
    """What is unknown is the segment null."""

    def spelt(value: Any) -> str:
        return codec.canonical(as_json(value)).decode()

    kinds = set(map(type, values))
    if list in kinds or dict in kinds or (bool in kinds and not kinds.isdisjoint((int, Decimal))):
        return list(map(spelt, values))
    return list(map({value: spelt(value) for value in set(values)}.__getitem__, values))
