"""Many small episodes decided as one set of columns, which costs far less than deciding them in turn.

Each episode is checked, typed and grouped by itself. Its subjects then become lanes beside those of the
others, with `input`, `now` and the episode's own reads as columns. So every subject is decided as it would
be alone.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property, partial
from itertools import accumulate, chain
from typing import Any, cast

from decisis.core.compiler.logic import Logic
from decisis.core.compiler.marks import Marks
from decisis.core.engine.bound_episode import BoundEpisode, Memo
from decisis.core.engine.decide import Result, check_reads, decide_checked
from decisis.core.engine.episode import Episode
from decisis.core.engine.stored_marks import refuse_personal_results, stored_marks
from decisis.core.engine.subjects import Groups
from decisis.core.engine.typed_reads import ReadSheet
from decisis.core.language.evaluator import Environment
from decisis.core.language.lanes import Meter
from decisis.core.language.overloads import SUBJECT_STEPS
from decisis.core.language.times import timestamp
from decisis.core.language.vectors import Column, gather
from decisis.core.tabular.table import Table


class TooTall(Exception):
    """The stack takes so many steps that a limit could treat a subject differently than it would alone."""


def stack_key(episode: Episode) -> Hashable:
    """Episodes can share a stack if they froze the same stored tables, and read two-digit years alike."""
    stored = frozenset((name, source.packed) for name, source in episode.reads.items() if source.packed)
    return stored, episode.now[:10] if stored else None


class Stack:
    """Episodes of one `stack_key`, without adjudications. It keeps the work that logics have in common."""

    def __init__(self, episodes: Sequence[Episode]) -> None:
        self.episodes = episodes
        self._memos = [Memo() for _ in episodes]
        self._memo = Memo()
        self._checked: dict[Hashable, list[BoundEpisode]] = {}
        self._marks: set[Marks] = set(filter(None, map(stored_marks, episodes)))

    def decide(self, logic: Logic) -> Result:
        """The subjects of all episodes, in order. It refuses if any episode would be refused."""
        for marks in self._marks:
            refuse_personal_results(logic, marks)
        return decide_checked(_BoundStack(logic, self._parts(logic), self._memo, bool(self._marks)), [])

    def owners(self, result: Result) -> Sequence[int]:
        """For each subject of a result, the position of its episode."""
        return cast(_StackedGroups, result.groups).owners

    def branch(self) -> "Stack":
        """Starts from the work done so far. What it adds is freed with it."""
        branch = Stack(())
        branch.episodes, branch._memos, branch._checked = self.episodes, self._memos, self._checked
        branch._memo, branch._marks = self._memo.fork(), self._marks
        return branch

    def _parts(self, logic: Logic) -> list[BoundEpisode]:
        """Each episode, checked. Logics that read the same fields in the same way share the check."""
        fields = [
            (logic.read_fingerprints[name], *logic.fields_of(read)) for name, read in logic.reads.items()
        ]
        reading = (
            tuple(fields),
            repr(logic.content.logic.subjects),
            logic.sums,
            frozenset(fields for each in logic.expressions for fields in each.ordered),
        )
        if reading not in self._checked:
            first, *others = parts = list(map(partial(BoundEpisode, logic), self.episodes, self._memos))
            check_reads(first, logic.reads)
            own = _own_reads(logic, first.episode)
            shared = {logic.read_fingerprints[name]: first.sheet(name) for name in logic.reads.keys() - own}
            for part in others if logic.reads else ():
                for fingerprint, sheet in shared.items():
                    part.memo.get(fingerprint, lambda sheet=sheet: sheet)  # type: ignore[misc]
                check_reads(part, own)
            self._checked[reading] = parts
        return self._checked[reading]


def _own_reads(logic: Logic, episode: Episode) -> Collection[str]:
    """Those whose rows can differ between the episodes of a stack, and the one that gives the subjects."""
    subjects = logic.content.logic.subjects
    stored = {name for name, source in episode.reads.items() if source.packed}
    return [name for name in logic.reads if name not in stored or (subjects and subjects.read == name)]


class _StackMeter(Meter):
    """While all lanes together stay far below the limit of one subject, no limit can touch any of them."""

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > SUBJECT_STEPS // 2:
            raise TooTall


class _BoundStack(BoundEpisode):
    def __init__(self, logic: Logic, parts: Sequence[BoundEpisode], memo: Memo, is_personal: bool) -> None:
        super().__init__(logic, parts[0].episode, memo)
        self._parts = parts
        self._own = _own_reads(logic, self.episode)
        self._is_personal = is_personal

    def has_erased(self) -> bool:
        return self._is_personal and any(part.has_erased() for part in self._parts)

    def sheet(self, name: str) -> ReadSheet:
        if name not in self._own:
            return self._parts[0].sheet(name)
        stacked = self.memo.get(
            self.logic.read_fingerprints[name],
            lambda: _StackedSheet([part.sheet(name) for part in self._parts]),
        )
        return cast(ReadSheet, stacked)

    def groups(self) -> Groups:
        prints = tuple(self.logic.read_fingerprints[name] for name in self._own)
        return self.memo.get((prints, repr(self.logic.content.logic.subjects)), self._grouped)

    def environment(self, *, tracing: bool) -> Environment:
        environment = super().environment(tracing=tracing)
        environment.meter = _StackMeter(counts_all_work=environment.meter.counts_all_work)
        return environment

    def _grouped(self) -> Groups:
        parts, subjects = self._parts, self.logic.content.logic.subjects
        by_episode: dict[str, Callable[[], list[Any]]] = {
            "input": lambda: [part.episode.input for part in parts],
            "now": lambda: [timestamp(part.episode.now) for part in parts],
            **{name: partial(_values, parts, name) for name in self._own},
        }
        if subjects is None:
            no_rows = cast(ReadSheet, _StackedSheet([]))
            return _StackedGroups(no_rows, [None] * len(parts), None, (), (), range(len(parts)), by_episode)
        groups = [cast(Groups, part.groups()) for part in parts]
        keys: list[str | None] = []
        members: list[Sequence[int]] = []
        keyless: list[int] = []
        owners: list[int] = []
        grouped, start = any(each.members is not None for each in groups), 0
        for owner, each in enumerate(groups):
            keyless += [len(keys) + subject for subject in each.keyless]
            keys += each.keys
            owners += [owner] * len(each.keys)
            if grouped:
                members += [[start + row for row in each.rows_of(n)] for n in range(len(each.keys))]
            start += each.sheet.table.size
        sheet = self.sheet(subjects.read)
        return _StackedGroups(
            sheet, keys, members if grouped else None, subjects.columns, keyless, owners, by_episode
        )


def _values(parts: Sequence[BoundEpisode], name: str) -> list[Any]:
    return [part.sheet(name).value for part in parts]


@dataclass(eq=False)
class _StackedGroups(Groups):
    owners: Sequence[int] = ()
    by_episode: dict[str, Callable[[], list[Any]]] = field(default_factory=dict)

    @cached_property
    def columns(self) -> dict[str, Callable[[], Column]]:
        of_episodes = {name: cache(partial(self._by_lane, make)) for name, make in self.by_episode.items()}
        return {**of_episodes, **(super().columns if self.key_names else {})}

    def _by_lane(self, make: Callable[[], list[Any]]) -> Column:
        return Column(gather(make(), self.owners))


class _StackedSheet:
    """The rows of one read in all episodes, one after the other."""

    def __init__(self, sheets: Sequence[ReadSheet]) -> None:
        self._sheets = sheets
        self._starts = [0, *accumulate(sheet.table.size for sheet in sheets)]
        self._cells: dict[str, list[Any]] = {}
        self.table = Table.of_columns({}, self._starts[-1], "json")

    @cached_property
    def names(self) -> Sequence[str]:
        return list(dict.fromkeys(chain.from_iterable(sheet.names for sheet in self._sheets)))

    @cached_property
    def rated(self) -> bool:
        return any(sheet.rated for sheet in self._sheets)

    def cells(self, name: str) -> list[Any]:
        if name not in self._cells:
            self._cells[name] = list(chain.from_iterable(sheet.cells(name) for sheet in self._sheets))
        return self._cells[name]

    def confidence(self, position: int, name: str) -> Decimal:
        sheet, position = self._locate(position)
        return sheet.confidence(position, name)

    def evidence(self, position: int, name: str) -> Iterable[tuple[str, Any]]:
        sheet, position = self._locate(position)
        return sheet.evidence(position, name)

    def _locate(self, position: int) -> tuple[ReadSheet, int]:
        number = bisect_right(self._starts, position) - 1
        return self._sheets[number], position - self._starts[number]
