"""Deciding past runs on both sides: large ones by themselves, and small ones in stacks."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from decisis.core.backtest.facts import Decided, FactMaker, Facts
from decisis.core.backtest.notes import Notes
from decisis.core.backtest.plan import Measured, Plan
from decisis.core.backtest.result import SideName, UndecidedRun
from decisis.core.codec import plain
from decisis.core.compare.flips import Side
from decisis.core.compare.rerun import TABLE_KINDS, moved_reads, on_old_rows, with_tables
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.bound_episode import Memo
from decisis.core.engine.decide import check_contract, decide
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.stack import Stack, TooTall, stack_key
from decisis.core.refusals import Refusal

STACK_ROWS = 2000
"""A stack takes runs until they have this many rows. A run with no rows counts as one."""
_SPLIT_INTO = 8
_LONGEST_MESSAGE = 500

TableSource = Callable[[Read], Source | None]


class PastRun(NamedTuple):
    id: str
    age: int
    """How many of the runs that are compared are newer."""
    episode: Episode
    logic: Logic | None = None
    """What it was decided with at the time. A file has none, and the candidate gets all of its own tables."""


class _Run(NamedTuple):
    past: PastRun
    before: Episode
    after: Episode


class _Alone:
    """One episode, with the part of a stack's interface that a comparison needs."""

    def __init__(self, episode: Episode, memo: Memo | None = None) -> None:
        self._episode, self._memo = episode, memo or Memo()

    def side(self, logic: Logic) -> Side:
        return Side.of(logic, decide(logic, self._episode, self._memo))

    def branch(self) -> "_Alone":
        return _Alone(self._episode, self._memo.fork())


class _Together:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack

    def side(self, logic: Logic) -> Side:
        result = self._stack.decide(logic)
        return Side.of(logic, result, self._stack.owners(result))

    def branch(self) -> "_Together":
        return _Together(self._stack.branch())


class Comparison:
    """`tables` give the baseline and the candidate the rows of tables that a run did not freeze."""

    def __init__(self, plan: Plan, tables: tuple[TableSource, TableSource]) -> None:
        self.notes = Notes()
        self._plan, self._tables = plan, tables
        self._maker = FactMaker(plan)
        self._height = STACK_ROWS
        self._note_old_rows = lru_cache(maxsize=None)(self._old_rows)

    def facts(self, runs: Iterable[PastRun]) -> Iterator[Facts]:
        """The facts of a run do not depend on which runs come with it."""
        waiting: list[_Run] = []
        rows, key = 0, None
        for past in runs:
            self.notes.runs += 1
            run = self._on_both_sides(past)
            own_rows, own_key = self._rows(run.before), _key(run)
            if waiting and (own_key != key or rows + own_rows > self._height):
                yield from self._decided(waiting)
                waiting, rows = [], 0
            waiting.append(run)
            rows, key = rows + own_rows, own_key
        if waiting:
            yield from self._decided(waiting)

    def episodes(self, past: PastRun) -> tuple[Episode, Episode]:
        """What the baseline and the candidate are decided on."""
        run = self._on_both_sides(past)
        return run.before, run.after

    def _on_both_sides(self, past: PastRun) -> _Run:
        """The adjudicator's answers are withheld, since only the version of the time could ask for them."""
        episode = replace(past.episode, adjudications=()) if past.episode.adjudications else past.episode
        if past.logic is None:
            reads = self._plan.candidate.logic.reads
            given = {name: source for name, read in reads.items() if (source := self._tables[1](read))}
            return _Run(
                past, episode, replace(episode, reads={**episode.reads, **given}) if given else episode
            )
        self._note_old_rows(past.logic)
        baseline, candidate = self._plan.baseline.logic, self._plan.candidate.logic
        before = with_tables(episode, past.logic, baseline, self._tables[0])
        return _Run(past, before, with_tables(episode, past.logic, candidate, self._tables[1]))

    def _old_rows(self, then: Logic) -> None:
        for who, side in (("The baseline", self._plan.baseline), ("The candidate", self._plan.candidate)):
            moved = (
                name
                for name in moved_reads(then, side.logic)
                if side.logic.reads[name].kind not in TABLE_KINDS
            )
            self.notes.add(Notes(on_old_rows=[on_old_rows(who, name) for name in moved]))

    def _rows(self, episode: Episode) -> int:
        """Stored tables are left out, since a stack shares them, unless one gives the subjects."""
        subjects = self._plan.baseline.logic.content.logic.subjects
        reads = episode.reads.items()
        own = sum(
            each.table.size for name, each in reads if not each.packed or (subjects and subjects.read == name)
        )
        return max(1, own + sum(len(value) for value in episode.input.values() if type(value) is list))

    def _decided(self, runs: Sequence[_Run]) -> Iterator[Facts]:
        """A stack in which anything goes wrong is split, until the run at fault stands alone."""
        if len(runs) == 1:
            yield from self._alone(runs[0])
            return
        try:
            decided = self._together(runs)
        except (Refusal, TooTall) as failure:
            if isinstance(failure, TooTall):
                self._height = max(1, sum(self._rows(run.before) for run in runs) // 2)
            step = -(-len(runs) // (2 if isinstance(failure, TooTall) else _SPLIT_INTO))
            for start in range(0, len(runs), step):
                yield from self._decided(runs[start : start + step])
            return
        self._height = min(STACK_ROWS, self._height + self._height // 16 + 1)
        yield from self._maker.facts([(run.past.id, run.past.age) for run in runs], *decided)

    def _together(self, runs: Sequence[_Run]) -> tuple[Decided, Decided, list[Decided | None]]:
        plan = self._plan
        for run in runs:
            _check_input(plan.baseline.logic, run.before, run.past.logic)
            _check_input(plan.candidate.logic, run.after, run.past.logic)
        before = after = _Together(Stack([run.before for run in runs]))
        if runs[0].after is not runs[0].before:
            after = _Together(Stack([run.after for run in runs]))
        old, new = _measured(before, plan.baseline), _measured(after, plan.candidate)
        return old, new, [_measured(after.branch(), point) for point in plan.points]

    def _alone(self, run: _Run) -> Iterator[Facts]:
        plan, past = self._plan, run.past
        before = _Alone(run.before)
        after = before if run.after is run.before else _Alone(run.after)
        sides: list[tuple[SideName, Measured, _Alone, Episode]] = [
            ("baseline", plan.baseline, before, run.before),
            ("candidate", plan.candidate, after, run.after),
        ]
        decided, refusals = [], {}
        for who, side, alone, episode in sides:
            try:
                _check_input(side.logic, episode, past.logic)
                decided.append(_measured(alone, side, self._unmeasured(past)))
            except Refusal as refusal:
                refusals[who] = refusal
        if refusals:
            *_, last = refusals.values()
            message = last.message[:_LONGEST_MESSAGE]
            self.notes.add_undecided(
                UndecidedRun(run_id=past.id, sides=[*refusals], reason=last.reason, message=message)
            )
            return
        points: list[Decided | None] = []
        for value, point in zip(plan.values, plan.points, strict=True):
            try:
                points.append(_measured(after.branch(), point, self._unmeasured(past)))
            except Refusal as refusal:
                points.append(None)
                self.notes.warn(
                    f"At {plain(value)}, the candidate could not decide run {past.id}: {refusal.message}"
                )
        yield from self._maker.facts([(past.id, past.age)], decided[0], decided[1], points)

    def _unmeasured(self, past: PastRun) -> Callable[[Logic, Refusal], None]:
        def warn(measuring: Logic, refusal: Refusal) -> None:
            names, message = ", ".join(measuring.outputs), refusal.message[:_LONGEST_MESSAGE]
            self.notes.warn(f"{names} is unknown in run {past.id}: {message}")

        return warn


def _key(run: _Run) -> Hashable:
    return stack_key(run.before), None if run.after is run.before else stack_key(run.after)


def _check_input(logic: Logic, episode: Episode, then: Logic | None) -> None:
    """A run was accepted only if its input met the contract of its time."""
    if then is None or logic.content.input_contract != then.content.input_contract:
        check_contract(logic, episode)


def _measured(
    episodes: _Alone | _Together, side: Measured, on_refusal: Callable[[Logic, Refusal], None] | None = None
) -> Decided:
    decided = episodes.side(side.logic)
    values: dict[str, Sequence[Any]] = {}
    for measuring in side.measures.logics:
        try:
            values |= episodes.side(measuring).outputs
        except Refusal as refusal:
            if on_refusal is None:
                raise
            on_refusal(measuring, refusal)
    return Decided(decided, values)
