"""The lanes that an expression is evaluated on, and what is noted on the way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import repeat

from decisis.core.language import guard
from decisis.core.language.fuzzy import Pair
from decisis.core.language.overloads import SUBJECT_STEPS
from decisis.core.language.prices import Price
from decisis.core.language.trail import Trail
from decisis.core.language.values import TOO_COSTLY
from decisis.core.language.vectors import Column, gather, scatter, where

CERTAIN = Decimal(1)
_DOUBT_STEPS = 10


class Exhausted(Exception):
    """The run has spent all its steps."""


@dataclass
class Meter:
    """The steps of a whole run. Passing the limit ends the run, so it never changes a subject's outcome."""

    limit: int | None = None
    spent: int = 0
    counts_all_work: bool = True

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.limit is not None and self.spent > self.limit:
            raise Exhausted

    def spend_uncounted(self, steps: int) -> None:
        """For work that edition 1 leaves to its guard."""
        if self.counts_all_work:
            self.spend(steps)
        else:
            guard.check()


@dataclass
class Notes:
    """What one expression brought about beside its value, by subject."""

    spent: dict[int, int] = field(default_factory=dict)
    confidence: dict[int, Decimal] = field(default_factory=dict)
    doubts: dict[int, dict[Pair, Pair]] = field(default_factory=dict)
    """Fuzzy pairs that await an adjudicator, as folded and as written."""
    adjudicated: set[int] = field(default_factory=set)
    """Subjects whose value rests on an adjudicator's answer."""
    hits: list[tuple[Sequence[int], list[tuple[int, ...]]]] = field(default_factory=list)
    """Where the expression is a table: some subjects, and the rows that each has hit."""

    @property
    def worth_borrowing(self) -> bool:
        return bool(self.confidence or self.doubts or self.adjudicated)

    def lower(self, subject: int, confidence: Decimal) -> None:
        if confidence < self.confidence.get(subject, CERTAIN):
            self.confidence[subject] = confidence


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

    def spread(self, picks: Sequence[int], variable: str, items: Column) -> "Lanes":
        trails = None if self.trails is None else [Trail() for _ in picks]
        varying = self.varying | {variable}
        return Lanes(len(picks), self.notes, self.meter, varying, trails, self, picks, {variable: items})

    def borrow(self, other: Notes, theirs: Iterable[int]) -> None:
        """Take over what `other` noted. `theirs` is, for each lane, the subject there."""
        if other.worth_borrowing:
            for here, there in dict.fromkeys(zip(self.subjects, theirs, strict=False)):
                self.notes.lower(here, other.confidence.get(there, CERTAIN))
                if there in other.adjudicated:
                    self.notes.adjudicated.add(here)
                if there in other.doubts:
                    self.meter.spend_uncounted(_DOUBT_STEPS * len(other.doubts[there]))
                    self.notes.doubts.setdefault(here, {}).update(other.doubts[there])

    def pay(self, price: Price, arguments: Sequence[Column]) -> list[Column]:
        """Charge for an operation before it is done. A lane that cannot pay gets an unknown argument."""
        first, *others = arguments
        lists = [column.values for column in arguments]
        if price.preparation:
            for text in dict.fromkeys(each for each in lists[-1] if type(each) is str):
                self.meter.spend(price.preparation(text))
        if refused := self.charge(lambda lane: price.steps(*[each[lane] for each in lists]), measured=True):
            first = Column(first.values.copy())
            scatter(first.values, refused, repeat(TOO_COSTLY))
        return [first, *others]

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
