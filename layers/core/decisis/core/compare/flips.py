"""What counts as a change, for the diff, the gate, sweeps and backtests alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from decisis.core import codec
from decisis.core.engine.rulings import Ruling
from decisis.core.language.values import as_json
from decisis.core.verdicts import FAILED, INDETERMINATE, Outcome

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic
    from decisis.core.engine.result import Result
    from decisis.core.engine.table_hits import TableHits
    from decisis.core.language.vectors import Column

T = TypeVar("T")

_SCALARS = (str, int, bool, Decimal)


class Fate(NamedTuple):
    """What happens to a subject. A change of any field is a flip."""

    outcome: Outcome
    decision: str
    auto: bool
    held: tuple[str, ...] | None
    """The approvals that it waits for, which may be none. None if it is not held."""
    acts: tuple[str, ...]


@dataclass(eq=False)
class Side:
    """What one logic decided, a column at a time."""

    logic: "Logic"
    keys: Sequence[str | None]
    ruled: "Column"
    """The rulings. In a large run each distinct one is held once."""
    outputs: Mapping[str, Sequence[Any]]
    teams: Mapping[int, Mapping[str, str | None]]
    owners: Sequence[int] | None = None
    """In a stack of episodes, the one that each subject belongs to."""
    hits: Sequence["TableHits"] = ()
    erased: frozenset[int] = frozenset()
    """The subjects that read an erased cell. They are counted apart, and never flip."""
    if_passed: Sequence[str | None] = ()

    @classmethod
    def of(cls, logic: "Logic", result: "Result", owners: Sequence[int] | None = None) -> "Side":
        return cls(
            logic,
            result.keys,
            result.ruled,
            result.values,
            result.teams,
            owners,
            result.hits,
            result.erased,
            result.if_passed,
        )

    @property
    def rulings(self) -> Sequence[Ruling]:
        return self.ruled.values

    def fate(self, ruling: Ruling) -> Fate:
        held = self.approvals(ruling) if ruling.held else None
        return Fate(ruling.outcome, ruling.decision, ruling.auto, held, tuple(sorted(ruling.acts)))

    def approvals(self, ruling: Ruling) -> tuple[str, ...]:
        """A card that could not be decided needs its approval too."""
        at_fault = (FAILED, INDETERMINATE)
        return tuple(routing for at, routing in self._approvals.items() if ruling.rules[at] in at_fault)

    def awaiting_approval(self) -> set[int]:
        if not self._approvals:
            return set()
        waiting = {ruling for ruling in set(self.rulings) if ruling.held and self.approvals(ruling)}
        return {subject for subject, ruling in enumerate(self.rulings) if ruling in waiting}

    def once_approved(self, subject: int) -> tuple[str, set[str]]:
        """Its decision and its acts."""
        content = self.logic.content
        decision = (self.if_passed[subject] if self.if_passed else None) or content.logic.decisions.passed
        return decision, set(content.acts_for("passed", decision))

    @cached_property
    def _approvals(self) -> dict[int, str]:
        cards = enumerate(each.card for each in self.logic.cards)
        return {
            at: card.review.model_dump_json()
            for at, card in cards
            if card.on_fail == "review" and card.review and card.review.kind == "approval"
        }


@dataclass(frozen=True)
class Pairs:
    """The subjects of two sides, lined up: those of `before` in order, then those that only `after` has."""

    before: Sequence[int | None]
    after: Sequence[int | None]

    @classmethod
    def of_keys(cls, before: Sequence[Any], after: Sequence[Any]) -> "Pairs":
        if before is after or before == after:
            return cls(range(len(before)), range(len(after)))
        unpaired = {key: at for at, key in enumerate(after)}
        partners = [unpaired.pop(key, None) for key in before]
        return cls([*range(len(before)), *[None] * len(unpaired)], [*partners, *unpaired.values()])

    @classmethod
    def of(cls, before: Side, after: Side) -> "Pairs":
        """A single decision is one subject, whatever keys the sides give it."""
        if not (before.logic.batch or after.logic.batch):
            return cls(range(len(before.keys)), range(len(after.keys)))
        if (
            before.owners is None
            or after.owners is None
            or (before.keys, before.owners) == (after.keys, after.owners)
        ):
            return cls.of_keys(before.keys, after.keys)
        return cls.of_keys(
            *(list(zip(side.owners or (), side.keys, strict=True)) for side in (before, after))
        )

    def old(self, column: Sequence[T]) -> Sequence[T | None]:
        """A column of the side before, with an item for each pair."""
        return _picked(column, self.before)

    def new(self, column: Sequence[T]) -> Sequence[T | None]:
        return _picked(column, self.after)

    def erased(self, before: frozenset[int], after: frozenset[int]) -> set[int]:
        """The pairs that read an erased cell on either side."""
        pairs = zip(self.before, self.after, strict=True) if before or after else ()
        return {place for place, (old, new) in enumerate(pairs) if old in before or new in after}


class Change(NamedTuple):
    """A subject's position on each side, if it has one, and what moved."""

    before: int | None
    after: int | None
    moved: tuple[str, ...]


def changes(before: Side, after: Side) -> list[Change]:
    pairs = Pairs.of(before, after)
    own = own_changes(before, after, pairs)
    patterns = list(zip(pairs.old(before.rulings), pairs.new(after.rulings), own, strict=True))
    named = {pattern: what_moved(before, after, *pattern) for pattern in set(patterns)}
    found = zip(pairs.before, pairs.after, map(named.__getitem__, patterns), strict=True)
    erased = pairs.erased(before.erased, after.erased)
    return [Change(*each) for place, each in enumerate(found) if each[2] and place not in erased]


def what_moved(
    before: Side, after: Side, old: Ruling | None, new: Ruling | None, own: tuple[str, ...]
) -> tuple[str, ...]:
    """Nothing for a subject that does not flip. An output that appears is named, but is no flip alone."""
    if old is None or new is None:
        return ("outcome",)
    fates = zip(Fate._fields, before.fate(old), after.fate(new), strict=True)
    moved = [name for name, was, now in fates if was != now or name in own]
    moved += [name for name in own if name not in moved]
    moved += [f"outputs.{name}" for name in before.outputs if name not in after.outputs]
    appeared = [f"outputs.{name}" for name in after.outputs if name not in before.outputs]
    return (*moved, *appeared) if moved else ()


def own_changes(before: Side, after: Side, pairs: Pairs) -> list[tuple[str, ...]]:
    """For each pair, what moved that no ruling shows.

    That is who is asked, what their approval would lead to, and the outputs that both sides have.
    """
    found: list[tuple[str, ...]] = [()] * len(pairs.before)
    if before.teams or after.teams:
        for place, (old, new) in enumerate(zip(pairs.before, pairs.after, strict=True)):
            if old is not None and new is not None and _asked(before, old) != _asked(after, new):
                found[place] = ("held",)
    for place, moved in _changes_once_approved(before, after, pairs):
        found[place] = tuple(dict.fromkeys((*found[place], moved)))
    for name, values in before.outputs.items():
        if name in after.outputs:
            for place in differing(pairs.old(values), pairs.new(after.outputs[name])):
                found[place] += (f"outputs.{name}",)
    return found


def differing(old: Sequence[Any], new: Sequence[Any]) -> list[int]:
    if old is new:
        return []
    return [at for at, (was, now) in enumerate(zip(old, new, strict=True)) if not alike(was, now)]


def alike(old: Any, new: Any) -> bool:
    """As JSON: 1.0 is 1 but not true, and a stored time, which is text, equals a fresh one."""
    if type(old) is type(new) and isinstance(old, _SCALARS):
        return bool(old == new)
    return codec.canonical(as_json(old)) == codec.canonical(as_json(new))


def new_output_warnings(baseline: "Logic", candidate: "Logic") -> list[str]:
    return [
        f"The candidate adds the output '{name}'. That alone is no flip."
        for name in candidate.outputs
        if name not in baseline.outputs
    ]


def _changes_once_approved(before: Side, after: Side, pairs: Pairs) -> Iterator[tuple[int, str]]:
    """Such subjects fire no act yet. Where all need approval, a change of acts would otherwise flip none."""
    if before.logic.content.contract.acts == after.logic.content.contract.acts and (
        before.if_passed == after.if_passed
    ):
        return
    waited, waits = before.awaiting_approval(), after.awaiting_approval()
    for place, (old, new) in enumerate(zip(pairs.before, pairs.after, strict=True) if waited else ()):
        if old in waited and new in waits:
            (was, fired), (now, fires) = before.once_approved(old), after.once_approved(new)
            if was != now:
                yield place, "held"
            if fired != fires:
                yield place, "acts"


def _asked(side: Side, subject: int) -> list[str | None]:
    return list(side.teams.get(subject, {}).values()) if side.rulings[subject].held else []


def _picked(column: Sequence[T], positions: Sequence[int | None]) -> Sequence[T | None]:
    if isinstance(positions, range):
        return column
    return [None if at is None else column[at] for at in positions]
