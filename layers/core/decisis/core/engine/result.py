"""What deciding an episode gives: columns at once, and subjects and verdicts as they are read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, overload

from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.erased_subjects import erased_subjects
from decisis.core.engine.explanation import Explainer, unexplained
from decisis.core.engine.rulings import Ruling, count_decisions, summarise
from decisis.core.engine.subjects import Groups
from decisis.core.engine.table_hits import TableHits
from decisis.core.language.values import as_json
from decisis.core.language.vectors import Column
from decisis.core.tabular.table import ABSENT
from decisis.core.verdicts import Subject, Summary, Verdict

T = TypeVar("T")

_TRACED_TOGETHER = 200


class Lazy(Sequence[T]):
    """A sequence whose items are made when they are read, some at a time."""

    def __init__(self, size: int, make: Callable[[Sequence[int]], list[T]]) -> None:
        self._positions = range(size)
        self._make = make

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> list[T]: ...
    def __getitem__(self, at: int | slice) -> T | list[T]:
        return (
            self._make(self._positions[at]) if isinstance(at, slice) else self._make([self._positions[at]])[0]
        )

    def __iter__(self) -> Iterator[T]:
        for start in range(0, len(self), _TRACED_TOGETHER):
            yield from self[start : start + _TRACED_TOGETHER]


@dataclass(eq=False, repr=False)
class Result:
    """`keys`, `rulings` and each column of `rules` and `outputs` have one item for each subject."""

    bound: BoundEpisode
    groups: Groups | None
    ruled: Column
    """The rulings. Those of a large run are counted and converted once for all subjects that share them."""
    rules: dict[str, bytes]
    """By rule id, each outcome as its place in `RULE_OUTCOMES`."""
    values: dict[str, list[Any]]
    """The outputs as the language has them. `ABSENT` where an outside decider gave none."""
    by_cards: bool
    warnings: list[str] = field(default_factory=list)
    open_pairs: list[tuple[str, str]] = field(default_factory=list)
    key: str | None = None
    """Of a single decision."""
    teams: dict[int, dict[str, str | None]] = field(default_factory=dict)
    """`Subject.teams`, for the subjects that have any."""
    if_passed: Sequence[str | None] = ()
    """`Subject.if_passed`, in an app with `logic.decision`."""
    hits: Sequence[TableHits] = ()
    _sole_verdict: Verdict | None = field(default=None, init=False)

    def __repr__(self) -> str:
        return f"Result({self.summary!r})"

    @cached_property
    def summary(self) -> Summary:
        summary = summarise(counted := list(self.ruled.counted()), self.rules)
        if self.bound.logic.counts_decisions:
            summary.decisions, summary.tables = (
                count_decisions(counted),
                [each.counts() for each in self.hits],
            )
        return summary

    @cached_property
    def erased(self) -> frozenset[int]:
        """The subjects that read an erased cell, and so cannot be decided as they once were."""
        affected = self.by_cards and self.bound.has_erased()
        return erased_subjects(self.bound, self.groups) if affected else frozenset()

    @property
    def rulings(self) -> Sequence[Ruling]:
        return self.ruled.values

    @property
    def keys(self) -> Sequence[str | None]:
        return self.groups.keys if self.groups else [self.key]

    @cached_property
    def outputs(self) -> dict[str, list[Any]]:
        """Each output as JSON values."""
        return {name: list(map(as_json, column)) for name, column in self.values.items()}

    def outputs_of(self, position: int) -> dict[str, Any]:
        given = ((name, column[position]) for name, column in self.values.items())
        return {name: as_json(value) for name, value in given if self.by_cards or value is not ABSENT}

    @property
    def subjects(self) -> Sequence[Subject]:
        return Lazy(len(self.keys), self._subjects)

    @property
    def verdicts(self) -> Sequence[Verdict]:
        return Lazy(len(self.keys), self.verdicts_at)

    def verdict(self, position: int) -> Verdict:
        return self.verdicts[position]

    @property
    def sole_verdict(self) -> Verdict:
        """Of a single decision. Python 3.11's `cached_property` would make all threads take turns at it."""
        if self._sole_verdict is None:
            self._sole_verdict = self.verdict(0)
        return self._sole_verdict

    def _subjects(self, positions: Sequence[int]) -> list[Subject]:
        keys, rule_ids = self.keys, list(self.rules)
        return [
            self.rulings[at].subject(
                keys[at],
                self.outputs_of(at),
                rule_ids,
                teams=self.teams.get(at),
                if_passed=self.if_passed[at] if self.if_passed else None,
            )
            for at in positions
        ]

    def verdicts_at(self, positions: Sequence[int]) -> list[Verdict]:
        subjects, groups = self._subjects(positions), self.groups
        if not self.by_cards:
            return list(map(unexplained, subjects))
        if groups:
            members = list(map(groups.rows_of, positions))
            groups = Groups(groups.sheet, [each.key for each in subjects], members, groups.key_names)
        return self._explainer.verdicts(subjects, groups)

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self.bound)
