"""The lanes that an expression is evaluated on, and what is noted on the way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from decisis.core.language.fuzzy import Pair
from decisis.core.language.overloads import SUBJECT_STEPS
from decisis.core.language.trail import Trail
from decisis.core.language.vectors import Column, gather, where

CERTAIN = Decimal(1)


class Exhausted(Exception):
    """The run has spent all its steps."""


@dataclass
class Meter:
    """The steps of a whole run. Passing the limit ends the run, so it never changes a subject's outcome."""

    limit: int | None = None
    spent: int = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.limit is not None and self.spent > self.limit:
            raise Exhausted


@dataclass
class Notes:
    """What one expression brought about beside its value, by subject."""

    spent: dict[int, int] = field(default_factory=dict)
    confidence: dict[int, Decimal] = field(default_factory=dict)
    doubts: dict[int, dict[Pair, Pair]] = field(default_factory=dict)
    """Fuzzy pairs that await an adjudicator, as folded and as written."""

    def lower(self, subject: int, confidence: Decimal) -> None:
        if confidence < self.confidence.get(subject, CERTAIN):
            self.confidence[subject] = confidence

    def borrow(self, other: "Notes", subjects: Iterable[tuple[int, int]]) -> None:
        """Take over what `other` noted, for pairs of a subject here and a subject there."""
        if other.confidence or other.doubts:
            for here, there in dict.fromkeys(subjects):
                self.lower(here, other.confidence.get(there, CERTAIN))
                if there in other.doubts:
                    self.doubts.setdefault(here, {}).update(other.doubts[there])


@dataclass
class Lanes:
    """The subjects at first; then some of them, or one lane for each item of their lists.

    `varying` are the names that differ between lanes. `picks` says which lane of `parent` each one is.
    """

    size: int
    notes: Notes
    meter: Meter
    varying: frozenset[str]
    trails: list[Trail] | None
    parent: "Lanes | None" = None
    picks: Sequence[int] = ()
    variables: dict[str, Column] = field(default_factory=dict)

    @cached_property
    def subjects(self) -> Sequence[int]:
        if self.parent is None:
            return range(self.size)
        return self.picks if self.parent.parent is None else gather(self.parent.subjects, self.picks)

    def variable(self, name: str) -> Column | None:
        """The column of a macro's variable, if the name is one."""
        if name not in self.variables and self.parent and (outer := self.parent.variable(name)):
            self.variables[name] = outer.take(self.picks)
        return self.variables.get(name)

    def narrowed(self, picks: Sequence[int]) -> "Lanes":
        if len(picks) == self.size:
            return self
        trails = None if self.trails is None else gather(self.trails, picks)
        return Lanes(len(picks), self.notes, self.meter, self.varying, trails, self, picks)

    def spread(self, picks: Sequence[int], variable: str, items: list[Any]) -> "Lanes":
        trails = None if self.trails is None else [Trail() for _ in picks]
        varying = self.varying | {variable}
        return Lanes(
            len(picks), self.notes, self.meter, varying, trails, self, picks, {variable: Column(items)}
        )

    def charge(self, price: Callable[[int], int], *, measured: bool) -> list[int]:
        """Book each lane's steps and give the lanes whose subject is past its budget.

        Where finding a price is itself the work (`measured`), the run pays for a refused lane too.
        """
        spent, over = self.notes.spent, False
        for lane, subject in enumerate(self.subjects):
            total = spent.get(subject, 0)
            if total <= SUBJECT_STEPS and (steps := price(lane)):
                total = spent[subject] = total + steps
                if measured or total <= SUBJECT_STEPS:
                    self.meter.spend(min(steps, SUBJECT_STEPS))
            over = over or total > SUBJECT_STEPS
        return where(spent.get(subject, 0) > SUBJECT_STEPS for subject in self.subjects) if over else []
