"""How each subject goes through a sweep. Most go alike, so each way is described once."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from decisis.core import codec
from decisis.core.backtest.result import ABSENT
from decisis.core.compare.flips import Fate, Pairs, Side, own_changes
from decisis.core.engine.rulings import Ruling

_UNDECIDED = -1
_RULINGS_KEPT = 50_000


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
"""A subject through a sweep: how many values in a row have each state. None where its run was refused."""


class _State(NamedTuple):
    fate: Fate
    rules: tuple[int, ...]


class SweepColumns:
    """The subjects of one run or stack, as columns of small numbers. Equal rows go through the sweep alike.

    The points have the candidate's subjects, in its order.
    """

    def __init__(
        self,
        swept_cards: Sequence[int],
        before: Side,
        after: Side,
        points: Sequence[Side | None],
        pairs: Pairs,
    ) -> None:
        self._states: list[_State] = []
        self._lost_output = not before.outputs.keys() <= after.outputs.keys()
        of_baseline, of_candidate = self._numbering(before, ()), self._numbering(after, swept_cards)
        self.columns: list[Sequence[Hashable]] = [
            pairs.old(before.ruled.converted(of_baseline).values),
            pairs.new(after.ruled.converted(of_candidate).values),
        ]
        self._places: list[tuple[int, int | None, int | None]] = []
        """For each point, its column of states, and those of its own changes from candidate and baseline."""
        for point in points:
            if point is None:
                self._places.append((self._added([_UNDECIDED] * len(pairs.before)), None, None))
                continue
            states = self._added(pairs.new(point.ruled.converted(of_candidate).values))
            own = (
                own_changes(after, point, Pairs(pairs.after, pairs.after)),
                own_changes(before, point, pairs),
            )
            from_candidate, from_baseline = (self._added(each) if any(each) else None for each in own)
            self._places.append((states, from_candidate, from_baseline))

    def swept(self, row: tuple[Any, ...]) -> str:
        """A row of the columns as a `Swept`, in JSON."""
        old, new = (None if number is None else self._states[number].fate for number in row[:2])
        found: list[AtPoint | None] = []
        for place, from_candidate, from_baseline in self._places:
            if row[place] == _UNDECIDED:
                found.append(None)
            elif row[place] is None:
                found.append(AtPoint(ABSENT, ABSENT, False, False, True, ()))
            else:
                fate, rules = self._states[row[place]]
                flips = fate != new or bool(from_candidate and row[from_candidate])
                flipped = fate != old or self._lost_output or bool(from_baseline and row[from_baseline])
                found.append(AtPoint(fate.outcome, fate.decision, fate.auto, flips, flipped, rules))
        return codec.encode([(len(list(same)), state) for state, same in groupby(found)]).decode()

    def _added(self, column: Sequence[Hashable]) -> int:
        self.columns.append(column)
        return len(self.columns) - 1

    def _numbering(self, side: Side, cards: Sequence[int]) -> Callable[[Ruling], int]:
        """Rulings that differ only in cards which the value cannot move get the same number."""

        @cache
        def number(state: _State) -> int:
            self._states.append(state)
            return len(self._states) - 1

        @lru_cache(maxsize=_RULINGS_KEPT)
        def of_ruling(ruling: Ruling) -> int:
            return number(_State(side.fate(ruling), tuple(ruling.rules[at] for at in cards)))

        return of_ruling
