"""The facts of a backtest: for each subject, what each side made of it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import msgspec

from decisis.core import codec
from decisis.core.backtest.plan import Plan
from decisis.core.backtest.result import ABSENT
from decisis.core.compare.flips import Fate, Pairs, Side, own_changes, what_moved
from decisis.core.engine.rulings import Ruling
from decisis.core.language.values import as_json

H = TypeVar("H", bound=Hashable)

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


class AtPoint(msgspec.Struct, frozen=True, array_like=True):
    """A subject at one value of a sweep."""

    outcome: str
    decision: str
    auto: bool
    flips: bool
    """Against the candidate."""
    flipped: bool
    """Against the baseline."""
    rules: tuple[int, ...]
    """The outcomes of the swept cards."""


Swept = list[tuple[int, AtPoint | None]]
"""A subject through a sweep: how many values in a row have each state."""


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
    return [*sums, *swept, *(f"segment{n}" for n in range(len(plan.segments)))]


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
        columns = [pairs.old(before.rulings), pairs.new(after.rulings), own_changes(before, after, pairs)]
        sweep = _Sweep(self._plan, before, after, points, pairs) if points else None
        measures = list(self._measures(old, new, points, pairs))
        for start in range(0, size, _SUBJECTS_AT_ONCE):
            part = slice(start, start + _SUBJECTS_AT_ONCE)
            distinct, numbers = _numbered(zip(*(column[part] for column in columns), strict=True))
            sweeps, sweep_numbers = sweep.of(part) if sweep else ([], [])
            yield Facts(
                run_ids=[run_id for run_id, _ in runs],
                ages=[age for _, age in runs],
                patterns=[self._pattern(before, after, each) for each in distinct],
                sweeps=sweeps,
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
            moved = what_moved(before, after, old, new, own)
            self._patterns[found] = Pattern(
                all(ruling.loose for ruling in (old, new) if ruling),
                not (before.logic.batch or after.logic.batch),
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


class _Sweep:
    """The points of a sweep have the candidate's subjects, in its order."""

    def __init__(
        self, plan: Plan, before: Side, after: Side, points: Sequence[Decided | None], pairs: Pairs
    ) -> None:
        self._cards, self._before, self._after = plan.swept_cards, before, after
        self._states: dict[tuple[Fate, tuple[int, ...]], int] = {}
        self._lost_output = not before.outputs.keys() <= after.outputs.keys()
        self._columns: list[Sequence[Hashable]] = [
            self._states_of(before, pairs.old(before.rulings), ()),
            self._states_of(after, pairs.new(after.rulings), ()),
        ]
        self._own: list[tuple[int | None, int | None]] = []
        """For each point, the columns that say whether its outputs differ from each side's, where any do."""
        self._points = len(points)
        unmoved = Pairs(pairs.after, pairs.after)
        extra: list[Sequence[Hashable]] = []
        for point in points:
            if point is None:
                self._columns.append([-1] * len(pairs.before))
                self._own.append((None, None))
                continue
            self._columns.append(self._states_of(point.side, pairs.new(point.side.rulings), self._cards))
            places = []
            for side, lined_up in ((after, unmoved), (before, pairs)):
                own = own_changes(side, point.side, lined_up)
                places.append(2 + len(points) + len(extra) if any(own) else None)
                extra += [own] if places[-1] else []
            self._own.append((places[0], places[1]))
        self._columns += extra
        self._by_number = [None, *self._states]

    def of(self, part: slice) -> tuple[list[str], list[int]]:
        distinct, numbers = _numbered(zip(*(column[part] for column in self._columns), strict=True))
        return list(map(self._swept, distinct)), numbers

    def _states_of(self, side: Side, rulings: Sequence[Ruling | None], cards: Sequence[int]) -> list[int]:
        """A small number for each subject, which leaves out the cards that the value cannot move."""
        numbers: dict[Ruling | None, int] = {None: 0}
        for ruling in set(rulings):
            if ruling:
                state = side.fate(ruling), tuple(ruling.rules[at] for at in cards)
                numbers[ruling] = self._states.setdefault(state, len(self._states) + 1)
        return list(map(numbers.__getitem__, rulings))

    def _swept(self, found: tuple[Any, ...]) -> str:
        old, new = (state and state[0] for state in (self._by_number[found[0]], self._by_number[found[1]]))
        states: list[AtPoint | None] = []
        for number, (from_candidate, from_baseline) in zip(found[2:], self._own, strict=False):
            if number < 0:
                states.append(None)
            elif (state := self._by_number[number]) is None:
                states.append(AtPoint(ABSENT, ABSENT, False, False, True, ()))
            else:
                fate, rules = state
                flips = fate != new or bool(from_candidate and found[from_candidate])
                flipped = fate != old or self._lost_output or bool(from_baseline and found[from_baseline])
                states.append(AtPoint(fate.outcome, fate.decision, fate.auto, flips, flipped, rules))
        return _json([(len(list(same)), state) for state, same in groupby(states)])


def _numbered(items: Iterable[H]) -> tuple[list[H], list[int]]:
    """The distinct items, and the position of each item among them."""
    positions: dict[H, int] = {}
    numbers = [positions.setdefault(item, len(positions)) for item in items]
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
